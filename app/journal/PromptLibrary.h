#pragma once

#include "agent/Lessons.h"
#include "journal/Journal.h"
#include "util/Result.h"

namespace reins {

/// What agents have learnt, one entry for each goal. Failures throw StorageError.
class PromptLibrary
{
public:
    explicit PromptLibrary(Journal &journal);

    /// Newest first.
    QList<Lessons> all();
    /// The entry whose goal shares most of its words with this one, if any shares more than half.
    std::optional<Lessons> closestTo(const QString &goal);

    /// Takes the place of the entry with its id, and of any with its goal.
    void keep(const Lessons &lessons);
    /// As keep(), but refuses a blank goal, and one that another entry has.
    Result<> edit(const Lessons &lessons);
    /// Keeps all or none, in the order of all(). Gives how many took the place of an entry.
    qsizetype keepAll(const QList<Lessons> &entries);
    void remove(qint64 id);

private:
    /// 0 if no entry has this goal.
    qint64 idOf(const QString &goal);

    Database &m_database;
};

} // namespace reins
