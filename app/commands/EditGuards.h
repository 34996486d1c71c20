#pragma once

#include "commands/FileEdits.h"

namespace reins {

// Each refuses a change that would lose or damage something, in words for the model.

/// A whole file is replaced only by an agent that has seen all of it, as it is now.
Result<> checkSeen(const FileEdit &edit, const KnownFile &known);
/// Nor may most of the user's text go, where the agent is a small model.
Result<> checkKeepsMost(const FileEdit &edit, const KnownFile &known);
/// What Reins says about a text that it has cut is no part of that text.
Result<> checkHasNoCutMark(const FileEdit &edit, const QString &added);
/// The text is written as UTF-8 or as the file's BOM says, which must be what its readers expect.
Result<> checkEncoding(const FileEdit &edit, const QString &added);
/// `mayBeFirstPart` lets a text through that only lacks its end.
Result<> checkJsonStaysValid(const FileEdit &edit, bool mayBeFirstPart);

/// For a change that is allowed, but looks like a mistake. Empty if it does not.
QString lossWarning(const FileEdit &edit);

} // namespace reins
