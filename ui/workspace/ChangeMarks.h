#pragma once

#include "events/Event.h"

#include <QHash>
#include <QSet>
#include <QVariant>

namespace reins {

/// What the agent has done to each path of a workspace, over all the steps of a run.
class ChangeMarks
{
public:
    /// Gives their paths, and those of the folders above them.
    QSet<QString> add(const QList<ListedChange> &changes);

    /// The names that the agent deleted from a folder, and whether each was a folder itself.
    [[nodiscard]] QHash<QString, bool> deletedFrom(const QString &folder) const
    {
        return m_deleted.value(folder);
    }
    /// A word for the mark, or empty.
    [[nodiscard]] QString label(const QString &path) const;
    /// The item roles that show the mark: font and foreground.
    [[nodiscard]] QVariant look(const QString &path, int role) const;

private:
    enum class Mark : quint8 { None, Inside, Added, Changed, Deleted, Restored };

    QHash<QString, Mark> m_marks;
    QHash<QString, QHash<QString, bool>> m_deleted;
};

} // namespace reins
