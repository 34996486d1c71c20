#pragma once

#include "chat/Chat.h"

namespace reins {

/// Why a section of a request is as it is.
struct OriginText
{
    QString label;
    /// Such as "A command's result in step 2 · Shipped template history/result".
    QString origin;
    /// What it lacks so that its request fits, and why. Empty when it is whole.
    QString leftOut;

    bool operator==(const OriginText &) const = default;
};

/// One for each section, in order.
QList<OriginText> originsOf(const QList<Message> &messages);
QList<OriginText> originsOf(const QList<Tool> &tools);

/// Notes on a list of commands that their descriptions did not fit.
Section withoutDescriptions(Section commands);

} // namespace reins
