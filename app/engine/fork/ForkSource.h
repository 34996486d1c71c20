#pragma once

#include "engine/fork/Fork.h"
#include "engine/fork/ForkOpening.h"
#include "journal/Journal.h"

namespace reins {

/// What a fork takes from its parent's events.
struct ForkSource
{
    static Result<ForkSource> read(Journal &journal, const QString &run, int step);

    [[nodiscard]] ForkPoint point() const;
    [[nodiscard]] Result<ForkOpening> openingFor(const ForkRequest &request) const;

    /// The last event that the two share, and when it was.
    qint64 lastSeq = 0;
    qint64 time = 0;
    RunOptions options;
    /// When the parent last did anything.
    qint64 lastTime = 0;
    /// The parent's first snapshot is done, so its history has every file.
    bool hasAllFiles = false;
    /// As RunState has them.
    QSet<QString> movedFolders;
    /// See RunState::gitHeadEffect().
    QJsonObject gitHead;
    /// The next step's own Reply events, up to its first command.
    QList<Event> replies;
    bool hasCommands = false;
    bool finished = false;
    QStringList messages;
};

} // namespace reins
