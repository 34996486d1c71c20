#include "WindowBench.h"

#include "support/Files.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QListView>
#include <QTest>
#include <QTextBrowser>
#include <QTextStream>
#include <QTimer>

#include <algorithm>
#include <ctime>

namespace reins::bench {

double millisecondsOn(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return (static_cast<double>(time.tv_sec) * 1e3) + (static_cast<double>(time.tv_nsec) / 1e6);
}

Times Times::now()
{
    return {millisecondsOn(CLOCK_MONOTONIC), millisecondsOn(CLOCK_THREAD_CPUTIME_ID)};
}

Times longerOf(const Times &one, const Times &other)
{
    return {std::max(one.wall, other.wall), std::max(one.cpu, other.cpu)};
}

Watched watch(const std::function<void()> &action, const std::function<bool()> &done)
{
    constexpr double patienceMs = 180'000;
    const Times start = Times::now();
    Times beat = start;
    Watched watched;
    QEventLoop loop;
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    QObject::connect(&pulse, &QTimer::timeout, &loop, [&] {
        watched.longestBlock = longerOf(watched.longestBlock, Times::now() - beat);
        watched.total = Times::now() - start;
        require(watched.total.wall < patienceMs, "The window never showed what was waited for.");
        if (done()) {
            pulse.stop();
            loop.quit();
        }
        beat = Times::now();
    });
    pulse.start(1);
    action();
    loop.exec();
    return watched;
}

Watched watchFor(int milliseconds)
{
    QElapsedTimer clock;
    return watch([&clock] { clock.start(); }, [&] { return clock.hasExpired(milliseconds); });
}

double memoryOf(qint64 process, const QByteArray &field)
{
    for (const QByteArray &line : test::contentOf(QString("/proc/%1/status").arg(process)).split('\n')) {
        if (line.startsWith(field + ':'))
            return line.simplified().split(' ').value(1).toDouble() / 1024;
    }
    qFatal("Process %lld does not tell its %s.", process, field.constData());
}

void report(const QString &what, const QString &figure)
{
    QTextStream(stdout) << "| " << what << " | " << figure << " |\n";
}

void report(const QString &what, const Times &times)
{
    report(what,
           QString("%1 ms (UI thread's CPU: %2 ms)").arg(times.wall, 0, 'f', 1).arg(times.cpu, 0, 'f', 1));
}

void require(bool condition, const QString &problem)
{
    if (!condition)
        qFatal("%s", qPrintable(problem));
}

void scriptNoteTaking(test::ScriptedModel &model, int firstNote, int tokenMs)
{
    model.setFallback([note = firstNote, tokenMs](const test::HttpRequest &request) mutable {
        constexpr int charactersInAToken = 4;
        QString reply = "I have written one note for each harbour so far.";
        if (request.headers["x-reins-purpose"] != "summary") {
            const QString name = QString("note-%1.txt").arg(note++);
            const QString text = QString("Vessels berthed at dawn with timber and salt.\n").repeated(4);
            reply = test::proposalText(
                "write_to_file", {{"filename", name}, {"text", name + '\n' + text}},
                QString(
                    "The last harbour is **written up**. The next goes into `%1`.\n\n- tides\n- berths\n\n"
                    "| Tide | Height |\n|---|--:|\n| High | 4.1 |\n\n```diff\n-Low at six\n+Low at "
                    "seven\n```")
                    .arg(name));
        }
        test::HttpResponse response = test::streamOf(reply, "stop", charactersInAToken);
        response.chunkDelayMs = tokenMs;
        return response;
    });
}

void makeShortRun(test::EngineRig &rig, int steps)
{
    scriptNoteTaking(rig.model, 1, 0);
    rig.options.maxSteps = steps;
    const QJsonObject end = rig.runToEnd();
    require(end["cause"] == "step_limit", "The short run ended early: " + end["reason"].toString());
}

Desk::Desk(const test::EngineRig &rig)
    : window(rig.engine.get(), rig.options)
{
    window.show();
    require(QTest::qWaitForWindowExposed(&window), "The window did not come on screen.");
}

bool Desk::timelineShows(const QString &text) const
{
    const auto *timeline = shown<QTextBrowser>("timeline");
    return timeline != nullptr && timeline->toPlainText().contains(text);
}

Watched Desk::welcome()
{
    Watched watched = watch([this] { window.welcome(); }, [this] { return timelineShows("Step "); });
    watched.longestBlock = longerOf(watched.longestBlock, watchFor(300).longestBlock);
    return watched;
}

void Desk::chooseRun(int row) const
{
    auto *list = shown<QListView>("runList");
    list->setCurrentIndex(list->model()->index(row, 0));
}

} // namespace reins::bench
