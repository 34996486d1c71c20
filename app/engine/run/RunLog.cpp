#include "engine/run/RunLog.h"

#include "engine/Engine.h"
#include "util/Tr.h"

namespace reins {

const QList<EventType> &shownEventTypes()
{
    static const QList<EventType> types = [] {
        QList<EventType> all;
        for (std::size_t i = 0; i < namesOf(EventType()).size(); ++i)
            all.append(static_cast<EventType>(i));
        all.removeOne(EventType::Value);
        all.removeOne(EventType::Checkpoint);
        return all;
    }();
    return types;
}

RunLog::RunLog(Engine &engine, Journal &journal, RunSummary summary)
    : m_engine(engine)
    , m_journal(journal)
    , m_summary(std::move(summary))
    , m_writer(journal, m_summary)
{
    readRecord();
    m_lateCommit.setSingleShot(true);
    m_lateCommit.callOnTimeout([this] {
        try {
            commit(Tell::Soon);
        } catch (const StorageError &) { // NOLINT(bugprone-empty-catch): the run's next commit reports it.
        }
    });
    m_lateAnnouncement.setSingleShot(true);
    m_lateAnnouncement.setInterval(std::chrono::milliseconds(10));
    m_lateAnnouncement.callOnTimeout([this] { announce(); });
}

void RunLog::readRecord()
{
    RunState record;
    qint64 read = 0;
    for (bool more = true; more;) {
        const QList<Event> page = m_journal.events(id(), read, {}, eventPageSize);
        for (const Event &event : page) {
            record.apply(event);
            read = event.seq;
        }
        more = page.size() == eventPageSize;
    }
    m_record = std::move(record);
    m_lastSeq = read;
    m_writer.setStep(m_record.finishedSteps + 1);
}

Journal &RunLog::journal()
{
    commit();
    return m_journal;
}

void RunLog::commit(Tell tell)
{
    noteCommitted(m_writer.commit(), tell);
}

void RunLog::beginCommit()
{
    if (!m_lateCommit.isActive())
        return;
    // Here the look costs the step nothing.
    m_writer.appendWork(
        [this, index = memories()]() mutable { m_othersHaveNoNotes = !index.hasAny({.beforeStep = 1}); });
    m_writer.beginCommit();
}

void RunLog::commitWhatFits()
{
    noteCommitted(m_writer.commitWhatFits(), Tell::Now);
    readRecord();
}

void RunLog::take(const Event *event, Commit when, Tell tell)
{
    const bool waits = m_groupsCommits && when == Commit::WithGroup;
    RunWriter::Committed committed;
    try {
        if (!waits)
            committed = m_writer.commit();
    } catch (const StorageError &) {
        m_writer.dropLast();
        throw;
    }
    if (event)
        m_record.apply(*event);
    // These may change whose notes count.
    if (event && event->is<AgentEvent, OptionsEvent>())
        m_othersHaveNoNotes = false;
    if (waits) {
        if (!m_lateCommit.isActive())
            m_lateCommit.start();
        return;
    }
    noteCommitted(committed, tell);
    if (when == Commit::Synced)
        m_journal.database().sync();
}

void RunLog::noteCommitted(const RunWriter::Committed &committed, Tell tell)
{
    m_lateCommit.stop();
    m_memoryWaits.reset();
    m_untold.events += committed.events;
    if (committed.summary)
        m_untold.summary = committed.summary;
    if (tell == Tell::Now)
        announce();
    else if (!m_lateAnnouncement.isActive())
        m_lateAnnouncement.start();
}

void RunLog::announce()
{
    m_lateAnnouncement.stop();
    const auto [events, summary] = std::exchange(m_untold, {});
    for (const Event &event : events) {
        m_lastSeq = event.seq;
        if (shownEventTypes().contains(event.type()))
            emit m_engine.recorded(event);
    }
    if (summary) {
        m_summary.title = summary->title;
        emit m_engine.runChanged(*summary);
    }
}

Event RunLog::append(EventPayload payload, const EffectKey &effect, const QJsonObject &detail)
{
    Event event = m_writer.append(std::move(payload), effect, detail);
    take(&event);
    return event;
}

Event RunLog::appendSynced(EventPayload payload, const EffectKey &effect, Tell tell)
{
    Event event = m_writer.append(std::move(payload), effect);
    take(&event, Commit::Synced, tell);
    return event;
}

Event RunLog::appendRequest(EventPayload payload, const EffectKey &effect, const ChatRequest &request,
                            const QByteArray &body)
{
    Event event = m_writer.appendRequest(std::move(payload), effect, request, body);
    take(&event);
    return event;
}

Event RunLog::appendFiles(const FilesEvent &files, const QList<FileChange> &changes, const EffectKey &effect)
{
    // A content that is in the store already is safe from deletion only while the caller pins it.
    const bool isPinned = std::ranges::any_of(
        changes, [](const FileChange &change) { return change.state.hasContent() && !change.content; });
    Event event = m_writer.appendFiles(files, changes, effect);
    take(&event, isPinned ? Commit::AtOnce : Commit::WithGroup);
    return event;
}

MemoryIndex RunLog::memories() const
{
    return {m_journal.database(), m_writer.row(), m_record.options.notesOwner(id())};
}

void RunLog::addMemory(const Memory &memory, const EffectKey &effect)
{
    m_memoryWaits = m_memoryWaits.value_or(step());
    m_writer.appendWork([index = memories(), memory, step = step(), effect]() mutable {
        index.add(memory, step, effect.text());
    });
    take(nullptr);
}

bool RunLog::mayRecall(const RecallQuery &query)
{
    return !(query.beforeStep == 1 && m_othersHaveNoNotes) && memoriesFor(query).hasAny(query);
}

MemoryIndex RunLog::memoriesFor(const RecallQuery &query)
{
    if (m_memoryWaits && (query.beforeStep <= 0 || *m_memoryWaits < query.beforeStep))
        commit();
    return memories();
}

void RunLog::addMessage(const MessageEvent &message)
{
    MessageEvent recorded = message;
    recorded.pictures = storePictures(message.pictures);
    appendSynced(recorded);
}

QList<Picture> RunLog::storePictures(QList<Picture> pictures)
{
    for (Picture &picture : pictures) {
        const QByteArray bytes = std::exchange(picture.bytes, {});
        if (!m_record.pictures.contains(picture.id))
            append(PictureEvent{picture}, {}, {{"data", QString::fromLatin1(bytes.toBase64())}});
    }
    return pictures;
}

void RunLog::changeAgent(const AgentProfile &agent, const EffectKey &effect)
{
    appendSynced(AgentEvent{agent, effect.isEmpty() ? Author::User : Author::Model}, effect);
    setStatus(m_summary.status);
}

void RunLog::changeOptions(const RunOptions &options)
{
    const SandboxPolicy before = m_record.options.sandbox;
    if (options != m_record.options) {
        // A change that is reported as failed must not be in force.
        const Event event = m_writer.append(OptionsEvent{shareOptions(options)});
        take(&event, Commit::AtOnce);
    }
    noteAccessUnless(before);
}

void RunLog::noteAccessUnless(const SandboxPolicy &before)
{
    if (const QString now = m_record.options.sandbox.summary(); now != before.summary())
        append(Note::notice(Tr::tr("Access for code from here on: %1.").arg(now)));
}

void RunLog::setStatus(RunStatus status)
{
    m_summary.title = m_record.options.title();
    m_summary.model = m_record.options.model;
    m_summary.status = status;
    m_summary.steps = m_record.finishedSteps;
    m_summary.updated = QDateTime::currentDateTimeUtc();
    m_writer.appendSummary(m_summary);
    take(nullptr, status == RunStatus::Running ? Commit::WithGroup : Commit::AtOnce);
}

void RunLog::announceUnsaved(const EndEvent &end)
{
    announce();
    m_summary.status = RunStatus::Failed;
    emit m_engine.runChanged(m_summary);
    Event event(end);
    event.run = id();
    event.seq = m_lastSeq + 1;
    event.step = m_writer.step();
    event.time = QDateTime::currentMSecsSinceEpoch();
    emit m_engine.recorded(event);
}

} // namespace reins
