#include "support/EngineRig.h"

#include "engine/replay/Replay.h"
#include "support/Await.h"

namespace reins::test {

constexpr int rigTimeoutMs = 120'000;

EngineRig::EngineRig()
{
    options.agent = {"Scout", "keeps notes", {"Write the notes"}};
    options.baseUrl = model.baseUrl();
    options.model = "scripted";
    options.workspace = folder.filePath("workspace");
    options.approval.mode = ApprovalMode::All;
    restart();
}

void EngineRig::restart()
{
    engine.reset();
    QCoreApplication::processEvents();
    m_holds.clear();
    m_ends.clear();
    engine = std::make_unique<Engine>(dataFolder());
    connect(engine.get(), &Engine::held, this, [this](const Hold &hold) { m_holds.append(hold); });
    connect(engine.get(), &Engine::recorded, this, [this](const Event &event) {
        if (event.type() == EventType::End)
            m_ends.append(event.toJson());
    });
}

QString EngineRig::start()
{
    const Result<QString> started = await(engine->start(options, secrets));
    run = started.value_or(run);
    return started ? QString() : started.error();
}

QString EngineRig::resume()
{
    const Result<> resumed = await(engine->resume(run, options, secrets));
    return resumed ? QString() : resumed.error();
}

QJsonObject EngineRig::end()
{
    if (!QTest::qWaitFor([this] { return !m_ends.isEmpty(); }, rigTimeoutMs))
        return {{"reason", "The run never ended."}};
    m_holds.clear();
    return m_ends.takeFirst();
}

QJsonObject EngineRig::runToEnd()
{
    const QString problem = run.isEmpty() ? start() : resume();
    return problem.isEmpty() ? end() : QJsonObject{{"reason", problem}};
}

Hold EngineRig::nextHold()
{
    const auto somethingHappened = [this] { return !m_holds.isEmpty() || !m_ends.isEmpty(); };
    if (QTest::qWaitFor(somethingHappened, rigTimeoutMs) && !m_holds.isEmpty())
        return m_holds.takeFirst();
    QTest::qFail(qPrintable("Nothing was held. " + m_ends.value(0).value("reason").toString()), __FILE__,
                 __LINE__);
    return {};
}

void EngineRig::decide(const Hold &hold, const Decision &decision)
{
    engine->decide(hold.run, hold.id, decision);
}

QString EngineRig::replayDifference()
{
    const Result<ReplayReport> report = await(replayRun(*engine, run));
    if (!report)
        return report.error();
    return report->difference ? QString(report->verdict() + '\n' + report->difference->diff) : QString();
}

QString EngineRig::notes()
{
    QString text;
    for (const Event &note : events(EventType::Note))
        text += note.toJson().value("text").toString() + '\n';
    return text;
}

QList<Event> EngineRig::events(EventType type)
{
    QList<Event> events = await(engine->events(run)).value_or(QList<Event>());
    events.removeIf([type](const Event &event) { return event.type() != type; });
    return events;
}

} // namespace reins::test
