#include "ui/workspace/ChangeMarks.h"

#include "ui/common/Theme.h"
#include "util/Tr.h"

#include <QFont>
#include <QGuiApplication>

namespace reins {

QSet<QString> ChangeMarks::add(const QList<ListedChange> &changes)
{
    QSet<QString> touched;
    for (const auto &[path, change, kind, rewound, stillChanged] : changes) {
        const QString folder = path.section('/', 0, -2);
        const QString name = path.section('/', -1);
        if (name.isEmpty())
            continue;

        Mark &mark = m_marks[path];
        if (rewound && !stillChanged) {
            mark = change == ListedChange::Change::Deleted ? Mark::None : Mark::Restored;
            m_deleted[folder].remove(name);
        } else if (change == ListedChange::Change::Deleted) {
            mark = Mark::Deleted;
            m_deleted[folder].insert(name, kind == FileState::Kind::Folder);
        } else {
            mark = change == ListedChange::Change::Added || mark == Mark::Added ? Mark::Added : Mark::Changed;
            m_deleted[folder].remove(name);
        }
        for (QString at = path; !at.isEmpty() && !touched.contains(at); at = at.section('/', 0, -2)) {
            touched.insert(at);
            m_marks.insert(at, m_marks.value(at, Mark::Inside));
        }
    }
    return touched;
}

QString ChangeMarks::label(const QString &path) const
{
    switch (m_marks.value(path)) {
    case Mark::Inside:
        return Tr::tr("has changes");
    case Mark::Added:
        return Tr::tr("new");
    case Mark::Changed:
        return Tr::tr("changed");
    case Mark::Deleted:
        return Tr::tr("deleted");
    case Mark::Restored:
        return Tr::tr("restored");
    case Mark::None:
        break;
    }
    return {};
}

QVariant ChangeMarks::look(const QString &path, int role) const
{
    const Mark mark = m_marks.value(path);
    if (mark == Mark::None)
        return {};
    if (role == Qt::FontRole) {
        QFont font;
        font.setBold(mark != Mark::Deleted);
        font.setStrikeOut(mark == Mark::Deleted);
        return font;
    }
    static const QHash<Mark, Tone> tones{{Mark::Inside, Tone::Muted},
                                         {Mark::Added, Tone::Good},
                                         {Mark::Changed, Tone::Accent},
                                         {Mark::Deleted, Tone::Bad},
                                         {Mark::Restored, Tone::Muted}};
    return toneColor(QGuiApplication::palette(), tones.value(mark));
}

} // namespace reins
