#include "ui/workspace/ChangeMarks.h"

#include "core/Tr.h"
#include "ui/common/Theme.h"

#include <QFont>
#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonObject>

namespace reins {

QSet<QString> ChangeMarks::add(const QJsonArray &changes)
{
    QSet<QString> touched;
    for (const QJsonValue value : changes) {
        const QString path = value["path"].toString();
        const QString change = value["change"].toString();
        const QString folder = path.section('/', 0, -2);
        const QString name = path.section('/', -1);
        if (name.isEmpty())
            continue;

        Mark &mark = m_marks[path];
        if (value["rewound"].toBool()) {
            mark = change == "deleted" ? Mark::None : Mark::Restored;
            m_deleted[folder].remove(name);
        } else if (change == "deleted") {
            mark = Mark::Deleted;
            m_deleted[folder].insert(name, value["kind"].toString() == "folder");
        } else {
            mark = change == "added" || mark == Mark::Added ? Mark::Added : Mark::Changed;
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
        return Tr::tr("put back");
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
