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
    , m_writer(journal, m_summary, [this](const Event &event) {
        m_lastSeq = event.seq;
        m_record.apply(event);
        if (shownEventTypes().contains(event.type()))
            emit m_engine.recorded(event);
    })
{
    qint64 read = 0;
    for (bool more = true; more;) {
        const QList<Event> page = journal.events(id(), read, {}, eventPageSize);
        for (const Event &event : page) {
            m_record.apply(event);
            read = event.seq;
        }
        more = page.size() == eventPageSize;
    }
    m_writer.setStep(m_record.finishedSteps + 1);
}

void RunLog::addMessage(const MessageEvent &message)
{
    MessageEvent recorded = message;
    recorded.pictures = storePictures(message.pictures);
    m_writer.appendSynced(recorded);
}

QList<Picture> RunLog::storePictures(QList<Picture> pictures)
{
    for (Picture &picture : pictures) {
        const QByteArray bytes = std::exchange(picture.bytes, {});
        if (!m_record.pictures.contains(picture.id))
            m_writer.append(PictureEvent{picture}, {}, {{"data", QString::fromLatin1(bytes.toBase64())}});
    }
    return pictures;
}

void RunLog::changeAgent(const AgentProfile &agent, const EffectKey &effect)
{
    m_writer.appendSynced(AgentEvent{agent, effect.isEmpty() ? Author::User : Author::Model}, effect);
    setStatus(m_summary.status);
}

void RunLog::changeOptions(const RunOptions &options)
{
    const SandboxPolicy before = m_record.options.sandbox;
    if (options != m_record.options)
        m_writer.append(OptionsEvent{shareOptions(options)});
    noteAccessUnless(before);
}

void RunLog::noteAccessUnless(const SandboxPolicy &before)
{
    if (const QString now = m_record.options.sandbox.summary(); now != before.summary())
        m_writer.append(Note::notice(Tr::tr("Access for code from here on: %1.").arg(now)));
}

void RunLog::setStatus(RunStatus status)
{
    m_summary.title = m_record.options.title();
    m_summary.model = m_record.options.model;
    m_summary.status = status;
    m_summary.steps = m_record.finishedSteps;
    m_summary.updated = QDateTime::currentDateTime();
    m_summary.title = m_writer.saveSummary(m_summary);
    emit m_engine.runChanged(m_summary);
}

void RunLog::announceUnsaved(const EndEvent &end)
{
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
