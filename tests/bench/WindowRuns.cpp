#include "WindowBench.h"
#include "journal/RunCopy.h"
#include "journal/RunWriter.h"
#include "support/Files.h"
#include "util/Json.h"

#include <QApplication>
#include <QComboBox>
#include <QCryptographicHash>
#include <QJsonDocument>
#include <QListView>
#include <QScrollBar>
#include <QTest>
#include <QTextBrowser>
#include <QTextFrame>
#include <QUuid>

#include <algorithm>
#include <optional>

namespace reins::bench {

constexpr int realSteps = 12;

/// Repeats the last real step's events and its file under new names, and then the run's end.
static void growRun(const test::EngineRig &rig, int steps)
{
    Journal journal(rig.dataFolder());
    Database &database = journal.database();
    database.executeOnce("PRAGMA synchronous = OFF");
    RunSummary summary = journal.runs(rig.run).constFirst();
    QList<Event> pattern = journal.events(rig.run);
    const Event end = pattern.takeLast();
    pattern.removeIf([](const Event &event) { return event.step != realSteps; });
    QList<QJsonObject> details;
    for (const Event &event : std::as_const(pattern)) {
        const QVariant detail = database.value("SELECT detail FROM events WHERE run = ? AND seq = ?",
                                               {journal.rowOf(rig.run), event.seq});
        details.append(QJsonDocument::fromJson(detail.toByteArray()).object());
    }
    const QString patternName = QString("note-%1.txt").arg(realSteps);
    const QByteArray patternContent = test::contentOf(rig.file(patternName));
    FileState state = journal.manifest(rig.run).value(patternName);

    RunWriter writer(journal, summary);
    for (int step = realSteps + 1; step <= steps; ++step) {
        const QString name = QString("note-%1.txt").arg(step);
        const auto renamed = [&](QByteArray text) {
            return text.replace(patternName.toUtf8(), name.toUtf8());
        };
        writer.setStep(step);
        for (qsizetype i = 0; i < pattern.size(); ++i) {
            const QJsonObject data =
                QJsonDocument::fromJson(renamed(toJsonText(pattern.at(i).toJson()))).object();
            const Event event = Event::fromJson(pattern.at(i).type(), data);
            if (!event.is<FilesEvent>()) {
                writer.append(event.payload(), event.effect, details.at(i));
                continue;
            }
            const QByteArray content = renamed(patternContent);
            test::makeFile(rig.file(name), content);
            state.hash = QCryptographicHash::hash(content, QCryptographicHash::Sha256);
            writer.appendFiles(*event.as<FilesEvent>(), {{.path = name, .state = state, .content = content}},
                               event.effect);
        }
        writer.commit();
    }
    writer.setStep(steps + 1);
    writer.append(end.payload());
    summary.steps = steps;
    writer.saveSummary(summary);
    writer.commit();
}

static void addForks(const test::EngineRig &rig, int count)
{
    Journal journal(rig.dataFolder());
    const RunSummary parent = journal.runs(rig.run).constFirst();
    const qint64 lastSeq = journal.events(rig.run).constLast().seq;
    for (int number = 1; number <= count; ++number) {
        RunSummary fork = parent;
        fork.id = QUuid::createUuid().toString(QUuid::WithoutBraces);
        fork.title = QString("Scout %1").arg(number);
        fork.created = parent.created.addSecs(number);
        fork.parent = parent.id;
        fork.forkStep = parent.steps;
        copyFromParent(journal, fork, lastSeq);
    }
}

/// Up and down again by three notches of the wheel a frame, each frame painted before the next.
static void reportScrolling(const QString &what, QScrollBar *bar, int notch)
{
    constexpr int frames = 600;
    QList<Times> times;
    for (int frame = 0; frame < frames; ++frame) {
        const Times start = Times::now();
        bar->setValue(bar->value() + (frame < frames / 2 ? -3 * notch : 3 * notch));
        QApplication::processEvents();
        times.append(Times::now() - start);
    }
    const auto rank = [&times](int percent) {
        const qsizetype place = (times.size() - 1) * percent / 100;
        std::ranges::sort(times, {}, &Times::wall);
        const double wall = times.at(place).wall;
        std::ranges::sort(times, {}, &Times::cpu);
        return Times{wall, times.at(place).cpu};
    };
    report(what + ": a frame of scrolling, median", rank(50));
    report(what + ": a frame of scrolling, 99th percentile", rank(99));
    report(what + ": a frame of scrolling, longest", rank(100));
}

static void reportStreaming(const QString &what, test::EngineRig &rig, const Desk &desk, int steps)
{
    constexpr int furtherSteps = 15;
    constexpr int tokenMs = 2;
    scriptNoteTaking(rig.model, steps + 1, tokenMs);
    rig.options.maxSteps = steps + furtherSteps;
    QObject listener;
    bool ended = false;
    QObject::connect(rig.engine.get(), &Engine::recorded, &listener,
                     [&ended](const Event &event) { ended = ended || event.type() == EventType::End; });
    QTest::keyClick(desk.shown<QTextBrowser>("timeline"), Qt::Key_End);
    const Watched streaming =
        watch([&rig] { rig.engine->resume(rig.run, rig.options, rig.secrets); }, [&ended] { return ended; });
    require(desk.timelineShows(QString("note-%1.txt").arg(steps + furtherSteps)),
            "The resumed run ended early: " + rig.end().value("reason").toString());
    report(what + ": longest block while streaming 500 tokens a second", streaming.longestBlock);
}

void benchLongRun(int divisor)
{
    const int steps = 10'000 / divisor;
    const QString what = QString("Run of %L1 steps").arg(steps);
    test::EngineRig rig;
    makeShortRun(rig, realSteps);
    // The newest run, which the window shows first.
    addForks(rig, 1);
    growRun(rig, steps);
    Journal(rig.dataFolder()).database().execute("UPDATE runs SET parent = NULL");
    rig.restart();

    Desk desk(rig);
    desk.welcome();
    const Watched opening = watch([&desk] { desk.chooseRun(1); },
                                  [&] { return desk.timelineShows(QString("note-%1.txt").arg(steps)); });
    const Watched painting = watch([&desk] { desk.window.repaint(); }, [] { return true; });
    report(what + ": from the click until its end is on screen",
           Times{opening.total.wall + painting.total.wall, opening.total.cpu + painting.total.cpu});
    const auto *requests = desk.shown<QComboBox>("requests");
    const Watched reading = watch([] {}, [&] { return requests->count() >= steps; });
    report(what + ": from then until every step can be reached", reading.total);
    report(what + ": longest block while it opens",
           longerOf(longerOf(opening.longestBlock, painting.longestBlock),
                    longerOf(reading.longestBlock, watchFor(300).longestBlock)));

    reportScrolling(what, desk.shown<QTextBrowser>("timeline")->verticalScrollBar(), 60);
    reportStreaming(what, rig, desk, steps);
    report(what + ": peak memory",
           QString("%1 MiB").arg(memoryOf(QApplication::applicationPid(), "VmHWM"), 0, 'f', 0));
}

void benchTables(int divisor)
{
    const int steps = std::max(2, 25 / divisor);
    const QString what = QString("Run of %1 steps, each with the largest table that is drawn").arg(steps);
    const QString table = "|a|b|c|d|e|f|g|h|\n|---|---|---|---|---|---|---|---|\n"
                          + QString("|1|2|3|4|5|6|7|8|\n").repeated(53);
    test::EngineRig rig;
    for (int step = 1; step <= steps; ++step)
        rig.model.say(test::proposalText(
            "write_to_file", {{"filename", QString("note-%1.txt").arg(step)}, {"text", "."}}, table));
    rig.options.maxSteps = steps;
    rig.options.contextWindow = 1'000'000;
    require(rig.runToEnd().value("cause") == "step_limit", "The run ended early.");
    rig.restart();

    Desk desk(rig);
    report(what + ": longest block while it opens", desk.welcome().longestBlock);
    auto *timeline = desk.shown<QTextBrowser>("timeline");
    require(!timeline->document()->rootFrame()->childFrames().isEmpty(), "No table is drawn.");
    reportScrolling(what, timeline->verticalScrollBar(), 60);
    report(what + ": longest block while it is resized",
           watch([&desk] { desk.window.resize(1180, 720); }, [] { return true; }).longestBlock);
}

void benchRunList(int divisor)
{
    const int runs = 1000 / divisor;
    const QString what = QString("List of %L1 runs").arg(runs);
    test::EngineRig rig;
    makeShortRun(rig, 2);
    addForks(rig, runs - 1);
    Journal(rig.dataFolder()).database().execute("UPDATE runs SET parent = NULL WHERE id % 10 != 0");
    rig.restart();

    Desk desk(rig);
    report(what + ": longest block while it loads and shows the newest", desk.welcome().longestBlock);
    const auto *list = desk.shown<QListView>("runList");
    require(list->model()->rowCount() == runs, "The list lacks some runs.");
    report(what + ": longest block while it is read again", desk.welcome().longestBlock);
    list->verticalScrollBar()->setValue(list->verticalScrollBar()->maximum());
    reportScrolling(what, list->verticalScrollBar(), 1);
}

} // namespace reins::bench
