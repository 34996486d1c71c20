#pragma once

#include "core/Result.h"
#include "journal/Journal.h"

#include <QMap>

namespace reins {

/// A path as one Files event left it.
struct PathVersion
{
    enum class By : quint8 { User, Agent, Rewind };

    qint64 seq = 0;
    int step = 0;
    By by = By::User;
    FileState state;
};

constexpr auto namesOf(PathVersion::By /*unused*/)
{
    return std::array{"user", "agent", "rewind"};
}

/// Every version of every path of a run's workspace, oldest first.
using FileHistory = QMap<QString, QList<PathVersion>>;

FileHistory readFileHistory(Journal &journal, const QString &run);

/// What a path was just after an event.
FileState stateAfter(const QList<PathVersion> &versions, qint64 seq);

/// The last event of a finished step, or for step 0 the last before the agent began.
Result<qint64> endOfStep(Journal &journal, const QString &run, int step);

} // namespace reins
