#include "engine/gates/Recall.h"

#include "util/Json.h"
#include "util/Links.h"
#include "util/Tr.h"

namespace reins {

/// Reciprocal rank fusion, which needs no common scale for the two kinds of score.
static QList<qint64> fuseRankings(const QList<qint64> &byWords, const QList<qint64> &byMeaning)
{
    constexpr double damping = 10;
    QHash<qint64, double> scores;
    QList<qint64> ids;
    for (const QList<qint64> &ranking : {byWords, byMeaning}) {
        for (int rank = 0; rank < ranking.size(); ++rank) {
            if (!scores.contains(ranking.at(rank)))
                ids.append(ranking.at(rank));
            scores[ranking.at(rank)] += 1 / (damping + rank);
        }
    }
    std::ranges::sort(ids, std::greater(), [&scores](qint64 id) { return std::pair(scores.value(id), id); });
    return ids;
}

Recall::Recall(RunContext &run, ModelGate &modelGate)
    : m_run(run)
    , m_modelGate(modelGate)
{
}

void Recall::remember(const EffectKey &effect, const Memory &memory)
{
    const RecordedEffect recorded = m_run.recorded(effect);
    if (memory.kind == Memory::Kind::Page && !recorded.find(EventType::Source)) {
        const SourceEvent source{memory.url, memory.title, memory.text.size(), findLinks(memory.text)};
        m_run.log.append(source, effect, {{"text", memory.text}});
    }
    m_run.log.addMemory(memory, effect);
}

Task<> Recall::recall(EffectKey effect, RecallQuery query)
{
    QList<Memory> memories;
    if (m_run.log.mayRecall(query)) {
        MemoryIndex index = m_run.log.memoriesFor(query);
        const QList<qint64> byMeaning = co_await matchByMeaning(effect, query, index);
        memories = index.load(fuseRankings(index.matchWords(query), byMeaning).mid(0, query.limit));
    }
    m_run.append(ValueEvent{toJsonArray(memories)}, effect);
}

Task<QList<qint64>> Recall::matchByMeaning(EffectKey effect, RecallQuery query, MemoryIndex index)
{
    // Memories are embedded only once they could be recalled, in the same call as the query.
    constexpr int batch = 64;
    constexpr int longestInput = 1000;
    const QString model = m_run.options().embeddingModel;
    if (model.isEmpty() || m_embeddingsFailed || query.text.trimmed().isEmpty())
        co_return QList<qint64>();
    for (;;) {
        const QList<Memory> lacking = index.lackingVectors(query, model, batch);
        QStringList texts = {query.text.left(longestInput)};
        for (const Memory &memory : lacking)
            texts.append(memory.text.left(longestInput));
        const Result<Embeddings> embedded = co_await m_modelGate.embed(effect, texts);
        if (!embedded) {
            m_embeddingsFailed = true;
            const QString text =
                Tr::tr("Embeddings failed, so memories are recalled by their words alone. %1");
            m_run.append(Note::warning(text.arg(embedded.error())), effect);
            co_return QList<qint64>();
        }
        for (qsizetype i = 0; i < lacking.size(); ++i)
            index.setVector(lacking.at(i).id, model, embedded->vectors.at(i + 1));
        if (lacking.size() < batch)
            co_return index.matchVector(query, model, embedded->vectors.first());
    }
}

} // namespace reins
