#include "journal/RunWriter.h"

#include "util/Json.h"
#include "util/Tr.h"

namespace reins {

RunWriter::RunWriter(Journal &journal, const RunSummary &run, Listener listener)
    : m_database(journal.database())
    , m_contents(journal.contents())
    , m_lock(journal.tryLock(run.id))
    , m_listener(std::move(listener))
    , m_run(run.id)
    , m_step(run.steps + 1)
{
    if (!m_lock)
        throw StorageError(
            Tr::tr("Run %1 is running in another window or terminal. Stop it there first.").arg(run.id));
    m_database.execute(
        "INSERT OR IGNORE INTO runs (uuid, title, strategy, workspace, created, parent, fork_step) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        {run.id, run.title, run.strategy, run.workspace, run.created.toMSecsSinceEpoch(), run.parent,
         run.forkStep});
    m_row = journal.rowOf(run.id);
    m_seq = journal.lastSeq(run.id);
}

Event RunWriter::append(EventPayload payload, const EffectKey &effect, const QJsonObject &detail)
{
    Event event(std::move(payload), effect);
    insert(event, detail);
    return announce(event);
}

Event RunWriter::appendSynced(EventPayload payload, const EffectKey &effect)
{
    Event event(std::move(payload), effect);
    m_database.executeOnce("PRAGMA synchronous = FULL");
    insert(event);
    m_database.executeOnce("PRAGMA synchronous = NORMAL");
    return announce(event);
}

Event RunWriter::appendRequest(EventPayload payload, const EffectKey &effect, const ChatRequest &request,
                               const QByteArray &body)
{
    Event event(std::move(payload), effect);
    // Should the write fail, no later request may name this one as its parent.
    RequestChain chain = std::exchange(m_requests, {});
    const auto *edit = event.as<RequestEditedEvent>();
    QJsonObject stored = chain.store(request, m_seq + 1, edit != nullptr && edit->lasting);
    QHash<QString, BodyChain> bodies = std::exchange(m_bodies, {});
    if (!body.isEmpty())
        stored["body"] = bodies[request.purpose].store(body, m_seq + 1);
    insert(event, stored);
    m_bodies = std::move(bodies);
    m_requests = std::move(chain);
    return announce(event);
}

Event RunWriter::appendFiles(const FilesEvent &files, const QList<FileChange> &changes,
                             const EffectKey &effect)
{
    Event event(files, effect);
    Database::Transaction transaction(m_database);
    insert(event);
    for (const FileChange &change : changes) {
        const FileState &state = change.state;
        m_database.execute(
            "INSERT OR REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)",
            {m_row, event.seq, change.path, nameOf(state.kind), state.mode, state.hash, state.stamp});
        if (change.content)
            m_contents.addSmall(state.hash, *change.content);
    }
    transaction.commit();
    return announce(event);
}

QString RunWriter::saveSummary(const RunSummary &run)
{
    m_database.execute(
        "UPDATE runs SET title = ?, model = ?, status = ?, steps = ?, updated = ? WHERE id = ?",
        {run.title, run.model, nameOf(run.status), run.steps, run.updated.toMSecsSinceEpoch(), m_row});
    return m_database.value("SELECT coalesce(name, title) FROM runs WHERE id = ?", {m_row}).toString();
}

void RunWriter::insert(Event &event, const QJsonObject &detail)
{
    event.run = m_run;
    event.seq = m_seq + 1;
    event.step = m_step;
    event.time = QDateTime::currentMSecsSinceEpoch();
    m_database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT))",
                       {m_row, event.seq, event.step, nameOf(event.type()), event.time,
                        toJsonText(event.toJson()),
                        detail.isEmpty() ? QVariant() : QVariant(toJsonText(detail))});
}

Event RunWriter::announce(Event event)
{
    m_seq = event.seq;
    m_listener(event);
    return event;
}

} // namespace reins
