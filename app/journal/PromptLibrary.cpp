#include "journal/PromptLibrary.h"

#include "core/Json.h"
#include "core/Words.h"

#include <QJsonDocument>
#include <QSet>

namespace reins {

PromptLibrary::PromptLibrary(Journal &journal)
    : m_database(journal.database())
{
}

QList<Lessons> PromptLibrary::all()
{
    QList<Lessons> entries;
    Database::Rows rows = m_database.query("SELECT id, entry FROM library ORDER BY id DESC");
    while (rows.next()) {
        entries.append(Lessons::fromJson(QJsonDocument::fromJson(rows[1].toByteArray()).object()));
        entries.last().id = rows[0].toLongLong();
    }
    return entries;
}

static QSet<QString> wordsOfGoal(const QString &goal)
{
    const QStringList words = searchWords(goal);
    return {words.begin(), words.end()};
}

std::optional<Lessons> PromptLibrary::closestTo(const QString &goal)
{
    const QSet<QString> wanted = wordsOfGoal(goal);
    std::optional<Lessons> closest;
    double best = 0;
    for (const Lessons &entry : all()) {
        const QSet<QString> words = wordsOfGoal(entry.goal);
        const double shared = static_cast<double>((words & wanted).size())
                              / static_cast<double>(std::max({words.size(), wanted.size(), qsizetype{1}}));
        if (shared >= 0.5 && shared > best) {
            best = shared;
            closest = entry;
        }
    }
    return closest;
}

void PromptLibrary::keep(const Lessons &lessons)
{
    m_database.execute("INSERT OR REPLACE INTO library VALUES (?, ?, CAST(? AS TEXT))",
                       {lessons.id > 0 ? QVariant(lessons.id) : QVariant(), lessons.goal.simplified(),
                        toJsonText(lessons.toJson())});
}

void PromptLibrary::remove(qint64 id)
{
    m_database.execute("DELETE FROM library WHERE id = ?", {id});
}

} // namespace reins
