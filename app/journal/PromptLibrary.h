#pragma once

#include "core/Lessons.h"
#include "journal/Journal.h"

namespace reins {

/// What agents have learnt, one entry for each goal. Failures throw StorageError.
class PromptLibrary
{
public:
    explicit PromptLibrary(Journal &journal);

    /// Newest first.
    QList<Lessons> all();
    /// The entry whose goal shares most of its words with this one, if any shares at least half.
    std::optional<Lessons> closestTo(const QString &goal);

    /// Takes the place of the entry with its id, and of any with its goal.
    void keep(const Lessons &lessons);
    void remove(qint64 id);

private:
    Database &m_database;
};

} // namespace reins
