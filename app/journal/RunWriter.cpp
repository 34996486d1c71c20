#include "journal/RunWriter.h"

#include "util/Async.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins {

RunWriter::RunWriter(Journal &journal, const RunSummary &run)
    : m_database(journal.database())
    , m_contents(journal.contents())
    , m_lock(journal.tryLock(run.id))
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

RunWriter::~RunWriter()
{
    if (m_worker.valid())
        m_worker.wait();
}

Event RunWriter::append(EventPayload payload, const EffectKey &effect, const QJsonObject &detail)
{
    return add(std::move(payload), effect, detail.isEmpty() ? QByteArray() : toJsonText(detail));
}

Event RunWriter::appendRequest(EventPayload payload, const EffectKey &effect, const ChatRequest &request,
                               const QByteArray &body)
{
    const auto *edit = std::get_if<RequestEditedEvent>(&payload);
    JsonWriter stored = m_requests.store(request, m_seq + 1, edit != nullptr && edit->lasting);
    if (!body.isEmpty())
        stored.add("body", m_bodies[request.purpose].store(body, m_seq + 1));
    return add(std::move(payload), effect, stored.text());
}

Event RunWriter::appendFiles(const FilesEvent &files, const QList<FileChange> &changes,
                             const EffectKey &effect)
{
    return add(files, effect, {}, [this, changes, seq = m_seq + 1] {
        for (const FileChange &change : changes) {
            const FileState &state = change.state;
            m_database.execute(
                "INSERT OR REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)",
                {m_row, seq, change.path, nameOf(state.kind), state.mode, state.hash, state.stamp});
            if (change.content)
                m_contents.addSmall(state.hash, *change.content);
        }
    });
}

void RunWriter::appendSummary(const RunSummary &run)
{
    m_waiting.append({.summary = std::make_shared<RunSummary>(run)});
}

void RunWriter::appendWork(const std::function<void()> &work)
{
    m_waiting.append({.work = work});
}

RunWriter::Committed RunWriter::commit()
{
    awaitWorker();
    write(m_waiting.sliced(m_written));
    m_written = m_waiting.size();
    return takeWritten();
}

void RunWriter::beginCommit()
{
    if (m_worker.valid() || m_written == m_waiting.size())
        return;
    const auto writing =
        std::make_shared<std::packaged_task<qsizetype()>>([this, entries = m_waiting, first = m_written] {
            write(entries.sliced(first));
            return entries.size();
        });
    std::future<qsizetype> written = writing->get_future();
    const auto work = [writing, sync = m_database.backgroundSync()] {
        (*writing)();
        sync();
    };
    if (workerPool()->tryStart(work))
        m_worker = std::move(written);
}

void RunWriter::awaitWorker()
{
    if (m_worker.valid())
        m_written = m_worker.get();
}

RunWriter::Committed RunWriter::commitWhatFits()
{
    try {
        awaitWorker();
    } catch (const StorageError &) { // NOLINT(bugprone-empty-catch): a part of it may still fit.
    }
    try {
        for (; m_written < m_waiting.size(); ++m_written)
            write({m_waiting.at(m_written)});
    } catch (const StorageError &) {
        while (m_waiting.size() > m_written)
            dropLast();
    }
    return takeWritten();
}

RunWriter::Committed RunWriter::takeWritten()
{
    Committed committed;
    for (const Entry &entry : std::as_const(m_waiting)) {
        if (entry.event)
            committed.events.append(*entry.event);
        if (entry.summary)
            committed.summary = *entry.summary;
    }
    m_waiting.clear();
    m_written = 0;
    return committed;
}

void RunWriter::dropLast()
{
    if (m_waiting.takeLast().event)
        --m_seq;
    // No later request may name it as its parent.
    m_requests = {};
    m_bodies.clear();
}

QString RunWriter::saveSummary(const RunSummary &run)
{
    m_database.execute(
        "UPDATE runs SET title = ?, model = ?, status = ?, steps = ?, updated = ? WHERE id = ?",
        {run.title, run.model, nameOf(run.status), run.steps, run.updated.toMSecsSinceEpoch(), m_row});
    return m_database.value("SELECT coalesce(name, title) FROM runs WHERE id = ?", {m_row}).toString();
}

Event RunWriter::add(EventPayload payload, const EffectKey &effect, const QByteArray &detail,
                     const std::function<void()> &work)
{
    Event event(std::move(payload), effect);
    event.run = m_run;
    event.seq = ++m_seq;
    event.step = m_step;
    event.time = QDateTime::currentMSecsSinceEpoch();
    m_waiting.append({event, detail, work});
    return event;
}

void RunWriter::write(const QList<Entry> &entries)
{
    if (entries.isEmpty())
        return;
    Database::Transaction transaction(m_database);
    for (const auto &[event, detail, work, summary] : entries) {
        if (event) {
            m_database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT))",
                               {m_row, event->seq, event->step, nameOf(event->type()), event->time,
                                event->toJsonText(), detail});
        }
        if (work)
            work();
        if (summary)
            summary->title = saveSummary(*summary);
    }
    transaction.commit();
}

} // namespace reins
