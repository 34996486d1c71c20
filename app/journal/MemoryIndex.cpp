#include "journal/MemoryIndex.h"

#include "util/SearchWords.h"

#include <cmath>
#include <cstring>
#include <map>
#include <numeric>

namespace reins {

/// Takes the four values of scope(). This run's notes are, like its steps, left out while still in view.
static QString inMemoryScope()
{
    return "(run = ? AND step < ? OR kind = 'note' AND agent = ? AND run != ?)";
}

MemoryIndex::MemoryIndex(Database &database, qint64 run, const QString &agent)
    : m_database(database)
    , m_run(run)
    , m_agent(agent.simplified())
{
}

QVariantList MemoryIndex::scope(int beforeStep) const
{
    return {m_run, beforeStep > 0 ? beforeStep : std::numeric_limits<int>::max(), m_agent, m_run};
}

void MemoryIndex::add(const Memory &memory, int step, const QString &effect)
{
    constexpr qsizetype partLength = 700;
    const bool note = memory.kind == Memory::Kind::Note;
    const QVariant known =
        note ? m_database.value("SELECT 1 FROM memories WHERE kind = 'note' AND agent = ? AND text = ?",
                                {m_agent, memory.text})
             : m_database.value("SELECT 1 FROM memories WHERE run = ? AND step = ? AND effect = ?",
                                {m_run, step, effect});
    if (!known.isNull())
        return;

    for (const QString &part : note ? QStringList{memory.text} : splitIntoParts(memory.text, partLength)) {
        m_database.execute(
            "INSERT INTO memories (run, step, effect, kind, agent, title, url, text) VALUES (?, ?, ?, ?, ?, "
            "?, ?, ?)",
            {m_run, step, effect, nameOf(memory.kind), m_agent, memory.title, memory.url, part});
    }
    // Other runs search a note too.
    if (note)
        indexWords(m_database.value("SELECT last_insert_rowid()").toLongLong());
}

void MemoryIndex::indexWords(qint64 id)
{
    for (const Memory &memory : load({id})) {
        m_database.execute("INSERT INTO memory_words (rowid, words) VALUES (?, ?)",
                           {id, searchWords(memory.title + ' ' + memory.text).join(' ')});
    }
}

/// Most runs never search their steps, so those are indexed only once a query could find them. The ones that
/// lack words are therefore always the latest.
void MemoryIndex::indexWordsFor(const RecallQuery &query)
{
    QList<qint64> lacking;
    for (Database::Rows rows = m_database.query(
             "SELECT id, EXISTS (SELECT 1 FROM memory_words WHERE rowid = memories.id) FROM memories "
             "WHERE run = ? AND step < ? AND kind != 'note' ORDER BY step DESC, id DESC",
             scope(query.beforeStep).first(2));
         rows.next() && !rows[1].toBool();)
        lacking.prepend(rows[0].toLongLong());
    if (lacking.isEmpty())
        return;
    Database::Transaction transaction(m_database);
    for (const qint64 id : std::as_const(lacking))
        indexWords(id);
    transaction.commit();
}

void MemoryIndex::remove(const QList<qint64> &ids)
{
    Database::Transaction transaction(m_database);
    for (const qint64 id : ids) {
        m_database.execute("DELETE FROM memories WHERE id = ?", {id});
        m_database.execute("DELETE FROM memory_words WHERE rowid = ?", {id});
        m_database.execute("DELETE FROM memory_vectors WHERE memory = ?", {id});
    }
    transaction.commit();
}

QList<Memory> MemoryIndex::select(const QString &condition, const QVariantList &values)
{
    QList<Memory> memories;
    Database::Rows rows = m_database.query(
        "SELECT kind, text, title, url, id, step, agent FROM memories WHERE " + condition, values);
    while (rows.next()) {
        memories.append({.kind = enumNamed<Memory::Kind>(rows[0].toString()).value_or(Memory::Kind::Note),
                         .text = rows[1].toString(),
                         .title = rows[2].toString(),
                         .url = rows[3].toString(),
                         .id = rows[4].toLongLong(),
                         .step = rows[5].toInt(),
                         .agent = rows[6].toString()});
    }
    return memories;
}

QList<Memory> MemoryIndex::all()
{
    return select("run = ? OR (kind = 'note' AND agent = ?) ORDER BY id DESC", {m_run, m_agent});
}

QList<Memory> MemoryIndex::load(const QList<qint64> &ids)
{
    QList<Memory> memories;
    for (const qint64 id : ids)
        memories += select("id = ?", {id});
    return memories;
}

bool MemoryIndex::hasAny(const RecallQuery &query)
{
    return m_database.value("SELECT 1 FROM memories WHERE " + inMemoryScope(), scope(query.beforeStep))
        .toBool();
}

/// The rarest words of a query. One that is in most memories tells nothing, and would make every search read
/// the whole run.
QStringList MemoryIndex::tellingWords(const RecallQuery &query)
{
    constexpr int wordsTried = 48;
    constexpr int wordsKept = 12;
    constexpr int common = 40;
    QStringList words = searchWords(query.text);
    words.removeDuplicates();
    std::multimap<int, QString> byFrequency;
    for (const QString &word : words.mid(0, wordsTried)) {
        const int count =
            m_database
                .value("SELECT count(*) FROM (SELECT 1 FROM memory_words CROSS JOIN memories "
                       "ON id = memory_words.rowid "
                       "WHERE memory_words MATCH ? AND "
                           + inMemoryScope() + " ORDER BY memory_words.rowid DESC LIMIT ?)",
                       QVariantList{QString('"' + word + '"')} + scope(query.beforeStep) << common)
                .toInt();
        if (count > 0)
            byFrequency.emplace(count, '"' + word + '"');
    }
    QStringList telling;
    for (const auto &[count, word] : byFrequency) {
        if (telling.size() < wordsKept && (count < common || words.size() <= 4))
            telling.append(word);
    }
    return telling;
}

QList<qint64> MemoryIndex::matchWords(const RecallQuery &query)
{
    indexWordsFor(query);
    const QStringList words = tellingWords(query);
    if (words.isEmpty())
        return {};
    QList<qint64> ids;
    Database::Rows rows =
        m_database.query("SELECT id FROM memory_words CROSS JOIN memories ON id = memory_words.rowid "
                         "WHERE memory_words MATCH ? AND "
                             + inMemoryScope() + " ORDER BY bm25(memory_words) LIMIT ?",
                         QVariantList{words.join(" OR ")} + scope(query.beforeStep) << query.limit);
    while (rows.next())
        ids.append(rows[0].toLongLong());
    return ids;
}

static MemoryIndex::Vector unitVector(MemoryIndex::Vector vector)
{
    const float length =
        std::sqrt(std::transform_reduce(vector.cbegin(), vector.cend(), vector.cbegin(), 0.0F));
    for (float &value : vector)
        value = length > 0 ? value / length : 0;
    return vector;
}

QList<qint64> MemoryIndex::matchVector(const RecallQuery &query, const QString &model, const Vector &vector)
{
    const Vector wanted = unitVector(vector);
    Vector stored(wanted.size());
    std::multimap<float, qint64, std::greater<>> bySimilarity;
    Database::Rows rows =
        m_database.query("SELECT id, vector FROM memories JOIN memory_vectors ON memory = id "
                         "WHERE model = ? AND "
                             + inMemoryScope(),
                         QVariantList{model} + scope(query.beforeStep));
    while (rows.next()) {
        const QByteArray bytes = rows[1].toByteArray();
        if (std::cmp_not_equal(bytes.size(), stored.size() * sizeof(float)))
            continue;
        std::memcpy(stored.data(), bytes.constData(), bytes.size());
        const float similarity = std::transform_reduce(wanted.cbegin(), wanted.cend(), stored.cbegin(), 0.0F);
        if (similarity > 0)
            bySimilarity.emplace(similarity, rows[0].toLongLong());
    }
    QList<qint64> ids;
    for (auto best = bySimilarity.cbegin(); best != bySimilarity.cend() && ids.size() < query.limit; ++best)
        ids.append(best->second);
    return ids;
}

QList<Memory> MemoryIndex::lackingVectors(const RecallQuery &query, const QString &model, int limit)
{
    return select(
        inMemoryScope()
            + " AND NOT EXISTS (SELECT 1 FROM memory_vectors WHERE memory = id AND model = ?) LIMIT ?",
        scope(query.beforeStep) << model << limit);
}

void MemoryIndex::setVector(qint64 id, const QString &model, const Vector &vector)
{
    const Vector unit = unitVector(vector);
    QByteArray bytes(unit.size() * qsizetype{sizeof(float)}, Qt::Uninitialized);
    std::memcpy(bytes.data(), unit.constData(), bytes.size());
    m_database.execute("INSERT OR REPLACE INTO memory_vectors VALUES (?, ?, ?)", {id, model, bytes});
}

} // namespace reins
