#pragma once

#include "util/EnumNames.h"

#include <QByteArray>

#include <optional>

namespace reins {

/// What becomes of lines that the user and the agent have both changed. Marked keeps both, as git does.
enum class Conflicts : quint8 { Mine, Theirs, Marked };
constexpr auto namesOf(Conflicts /*unused*/)
{
    return std::array{"mine", "fork", "mark"};
}

struct MergedText
{
    QByteArray text;
    bool hadConflicts = false;
};

/// Nothing for binary contents.
std::optional<MergedText> mergeTexts(const QByteArray &base, const QByteArray &mine, const QByteArray &theirs,
                                     Conflicts conflicts);

} // namespace reins
