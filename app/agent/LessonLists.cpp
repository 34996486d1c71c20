#include "agent/LessonLists.h"

#include <QRegularExpression>
#include <QSet>

namespace reins {

static QString gistOfLesson(const QString &lesson)
{
    const QString gist = lesson.simplified().toCaseFolded();
    return gist.endsWith('.') ? gist.chopped(1) : gist;
}

QStringList newLessons(const QStringList &texts, const QStringList &known)
{
    static const QRegularExpression bullet(R"(^(?:[-*\x{2022}](?:\s+|$))++)");
    QSet<QString> seen{QString()};
    for (const QString &lesson : known)
        seen.insert(gistOfLesson(lesson));
    QStringList lessons;
    for (const QString &line : texts.join('\n').split('\n')) {
        const QString lesson = line.trimmed().remove(bullet);
        if (const QString gist = gistOfLesson(lesson); !seen.contains(gist)) {
            seen.insert(gist);
            lessons.append(lesson);
        }
    }
    return lessons;
}

} // namespace reins
