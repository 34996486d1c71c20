#include "journal/PromptLibrary.h"

#include "agent/LessonLists.h"
#include "util/Json.h"
#include "util/SearchWords.h"
#include "util/Tr.h"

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
    double best = 0.5;
    for (const Lessons &entry : all()) {
        if (entry.goal.simplified() == goal.simplified())
            return entry;
        const QSet<QString> words = wordsOfGoal(entry.goal);
        const double shared = static_cast<double>((words & wanted).size())
                              / static_cast<double>(std::max({words.size(), wanted.size(), qsizetype{1}}));
        if (shared > best) {
            best = shared;
            closest = entry;
        }
    }
    return closest;
}

void PromptLibrary::keep(const Lessons &lessons)
{
    const Lessons tidy{.goal = lessons.goal.trimmed(),
                       .prompt = lessons.prompt.trimmed(),
                       .constraints = newLessons(lessons.constraints),
                       .tips = newLessons(lessons.tips)};
    m_database.execute("INSERT OR REPLACE INTO library VALUES (?, ?, CAST(? AS TEXT))",
                       {lessons.id > 0 ? QVariant(lessons.id) : QVariant(), tidy.goal.simplified(),
                        toJsonText(tidy.toJson())});
}

qint64 PromptLibrary::idOf(const QString &goal)
{
    return m_database.value("SELECT id FROM library WHERE goal = ?", {goal.simplified()}).toLongLong();
}

Result<> PromptLibrary::edit(const Lessons &lessons)
{
    if (lessons.goal.trimmed().isEmpty())
        return failure(Tr::tr("An entry needs a goal."));
    if (const qint64 other = idOf(lessons.goal); other != 0 && other != lessons.id)
        return failure(Tr::tr("Another entry has this goal. Change the goal, or delete that entry first."));
    keep(lessons);
    return {};
}

qsizetype PromptLibrary::keepAll(const QList<Lessons> &entries)
{
    Database::Transaction transaction(m_database);
    qsizetype replaced = 0;
    for (qsizetype i = entries.size() - 1; i >= 0; --i) {
        replaced += idOf(entries.at(i).goal) != 0 ? 1 : 0;
        keep(entries.at(i));
    }
    transaction.commit();
    return replaced;
}

void PromptLibrary::remove(qint64 id)
{
    m_database.execute("DELETE FROM library WHERE id = ?", {id});
}

} // namespace reins
