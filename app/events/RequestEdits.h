#pragma once

#include "events/Hold.h"

#include <functional>

namespace reins {

/// What becomes of an edit to a held request.
struct EditPlan
{
    QList<LastingEdit> lasting;
    /// The new texts of the user's templates, by name.
    QMap<QString, QString> templates;
    /// For each thing that was changed, a sentence on how long that lasts.
    QStringList promises;
};

/// A change to a template's wording lasts whatever is filled in later. A change to a filled-in value, to the
/// history or to a section with no template lasts while that section comes out the same.
EditPlan planEdit(const HeldRequest &held, const ChatRequest &edited, EditScope scope);

/// `templates` holds the texts that the sections were filled in from, and is edited along with them.
ChatRequest withLastingEdits(ChatRequest request, const QList<LastingEdit> &edits,
                             QMap<QString, QString> &templates,
                             const std::function<int(const QString &)> &countTokens);

/// Sets Origin::edited on what the proposal does not have.
ChatRequest withEditsMarked(ChatRequest edited, const ChatRequest &proposed);

/// A few words, such as "the wording of autogpt/goals".
QString describeEdit(const LastingEdit &edit);

} // namespace reins
