#pragma once

#include "engine/rewind/PathChange.h"
#include "journal/Journal.h"

namespace reins {

enum class Direction : quint8 { Forwards, Backwards };

/// A unified diff without secrets, after a word on what a diff cannot show. It blocks.
QString textOfChange(Journal &journal, const QString &root, const PathChange &change,
                     Direction direction = Direction::Forwards);

} // namespace reins
