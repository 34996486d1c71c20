#pragma once

#include <QString>

namespace reins {

struct ChatReply;
struct ChatRequest;

/// Exact for the encodings cl100k_base and o200k_base, and an estimate for any other name. Safe on any
/// thread.
int countTokens(const QString &encoding, const QString &text);

bool countsExactly(const QString &encoding);

} // namespace reins
