#include "support/Resuming.h"

#include "engine/rewind/SnapshotBatch.h"
#include "journal/Journal.h"
#include "support/Await.h"
#include "support/Files.h"

#include <QDirIterator>

namespace reins::test {

namespace {

/// What a run must come to, however it was broken off.
struct RunResult
{
    QString ending;
    QMap<QString, QByteArray> files;
};

RunResult finishRun(EngineRig &rig, const Scenario &scenario)
{
    const QObject listener;
    if (scenario.decide) {
        QObject::connect(rig.engine.get(), &Engine::held, &listener,
                         [&](const Hold &hold) { rig.decide(hold, scenario.decide(hold)); });
    }
    const QJsonObject end = rig.runToEnd();
    RunResult result{end["status"].toString() + ": " + end["answer"].toString() + end["reason"].toString()};
    for (QDirIterator files(rig.options.workspace, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString path = files.next();
        result.files.insert(QDir(rig.options.workspace).relativeFilePath(path), contentOf(path));
    }
    return result;
}

void verifyResumed(EngineRig &rig, const Scenario &scenario, const Interruption &interruption,
                   const RunResult &unbroken)
{
    const auto sayWhere = qScopeGuard([&last = interruption.kept.last()] {
        if (QTest::currentTestFailed())
            qWarning() << "Broken off after event" << last.seq << nameOf(last.type()) << last.toJson();
    });
    rig.options = *await(rig.engine->options(rig.run));
    RunResult resumed = finishRun(rig, scenario);
    for (const QString &file : scenario.undone) {
        if (interruption.kept.last().is<DecisionEvent, ResultEvent>())
            resumed.files.remove(file);
    }
    QCOMPARE(resumed.ending, unbroken.ending);
    QCOMPARE(resumed.files.keys(), unbroken.files.keys());
    QCOMPARE(resumed.files.values(), unbroken.files.values());
    QCOMPARE(rig.replayDifference(), QString());
    if (scenario.verify)
        scenario.verify(rig, interruption);
}

/// The commands that had begun by an event, and had no result yet.
QSet<QString> commandsUnderWay(const QList<Event> &events)
{
    QSet<QString> changing;
    QSet<QString> begun;
    for (const Event &event : events) {
        if (event.type() == EventType::Checkpoint)
            changing.clear();
        else if (event.type() == EventType::Command && event.toJson().value("class") != "free")
            changing.insert(event.effect.text());
        else if (event.type() == EventType::Decision && event.toJson().value("verdict") == "approved")
            begun.insert(event.effect.text());
        else if (event.type() == EventType::Result)
            begun.remove(event.effect.text());
    }
    return begun & changing;
}

/// The event whose snapshot holds the work of every command that had begun by the given one.
qint64 lastEventOnDisk(const QList<Event> &events, qint64 seq)
{
    for (QSet<QString> open = commandsUnderWay(events.first(seq)); !open.isEmpty() && seq < events.size();) {
        if (const Event &next = events.at(seq++); next.type() == EventType::Result)
            open.remove(next.effect.text());
    }
    if (events.at(seq - 1).type() == EventType::Result) {
        while (seq < events.size() && events.at(seq).type() == EventType::Files)
            ++seq;
    }
    return seq;
}

void rebuildWorkspace(Journal &journal, const EngineRig &rig)
{
    const QString &root = rig.options.workspace;
    QVERIFY(QDir(root).removeRecursively() && QDir().mkpath(root));
    QVERIFY(restorePaths(root, journal.manifest(rig.run), storedContents(journal)).isEmpty());
}

} // namespace

Interruption crashAfter(EngineRig &rig, qint64 seq)
{
    rig.restart();
    Journal journal(rig.dataFolder());
    const QList<Event> events = journal.events(rig.run);
    // What the first snapshot found was there before the run.
    const bool startedWithFiles = events.value(1).type() == EventType::Files;
    const qint64 onDisk = lastEventOnDisk(events, startedWithFiles ? std::max<qint64>(seq, 2) : seq);
    journal.database().execute("DELETE FROM changes WHERE seq > ?", {onDisk});
    rebuildWorkspace(journal, rig);

    journal.database().execute("DELETE FROM changes WHERE seq > ?", {seq});
    journal.database().execute("DELETE FROM events WHERE seq > ?", {seq});
    journal.database().execute("UPDATE runs SET status = 'running'");
    if (events.at(seq - 1).step < events.last().step)
        journal.database().execute("DELETE FROM library");
    return {.kept = events.first(seq),
            .inDoubt = !commandsUnderWay(events.first(seq)).isEmpty(),
            .requestsBefore = rig.model.requests().size()};
}

void verifyResumesAfterAnyCrash(const Scenario &scenario)
{
    for (qint64 seq = 1; !QTest::currentTestFailed(); ++seq) {
        EngineRig rig;
        scenario.setUp(rig);
        const RunResult unbroken = finishRun(rig, scenario);
        QVERIFY2(unbroken.ending.startsWith("finished"), qPrintable(unbroken.ending));

        const Interruption interruption = crashAfter(rig, seq);
        QCOMPARE(await(rig.engine->findRun(rig.run))->status, RunStatus::Interrupted);
        verifyResumed(rig, scenario, interruption, unbroken);
        if (interruption.kept.last().type() == EventType::End)
            return;
    }
}

void verifyResumesAfterAnyStop(const Scenario &scenario)
{
    EngineRig first;
    scenario.setUp(first);
    const RunResult unbroken = finishRun(first, scenario);
    QVERIFY2(unbroken.ending.startsWith("finished"), qPrintable(unbroken.ending));

    const QList<Event> shown = *await(first.engine->events(first.run));
    for (const Event &last : shown) {
        EngineRig rig;
        scenario.setUp(rig);
        QObject::connect(rig.engine.get(), &Engine::recorded, &rig, [&](const Event &event) {
            if (event.seq == last.seq)
                rig.engine->stop(event.run);
        });
        finishRun(rig, scenario);
        rig.restart();

        const QList<Event> kept = Journal(rig.dataFolder()).events(rig.run);
        const auto result = std::ranges::find(kept.crbegin(), kept.crend(), EventType::Result, &Event::type);
        const bool cutShort = result != kept.crend() && !result->toJson().value("ok").toBool();
        verifyResumed(rig, scenario, {kept, cutShort, rig.model.requests().size()}, unbroken);
        if (QTest::currentTestFailed())
            return;
    }
}

} // namespace reins::test
