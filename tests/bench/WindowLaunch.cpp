#include "WindowBench.h"

#include <QCoreApplication>
#include <QProcess>

#include <algorithm>
#include <ctime>

namespace reins::bench {

/// Gives the milliseconds until Qt's log says that the first frame has gone to the screen.
static double launch(QProcess &process, const QString &program, const QStringList &arguments)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_LOGGING_RULES", "qt.widgets.painting.info=true");
    environment.insert("QT_FORCE_STDERR_LOGGING", "1");
    process.setProcessEnvironment(environment);
    process.setReadChannel(QProcess::StandardError);
    const Times start = Times::now();
    process.start(QCoreApplication::applicationDirPath() + '/' + program, arguments);
    for (QByteArray log; !log.contains("Flushing"); log += process.readAll())
        require(process.waitForReadyRead(30'000), program + " showed no window: " + QString::fromUtf8(log));
    return (Times::now() - start).wall;
}

static double processorMsOf(const QProcess &process)
{
    clockid_t clock{};
    require(clock_getcpuclockid(static_cast<pid_t>(process.processId()), &clock) == 0,
            "The program has ended.");
    return millisecondsOn(clock);
}

static double reportLaunch(const QString &what, const QString &program, const QStringList &arguments,
                           int times)
{
    constexpr int settlingMs = 1500;
    constexpr int idleMs = 3000;
    QList<double> waits;
    QProcess process;
    for (int time = 0; time < times; ++time) {
        process.close();
        waits.append(launch(process, program, arguments));
    }
    std::ranges::sort(waits);
    const double median = waits.at(waits.size() / 2);
    report(QString("%1: launch to window on screen, median of %2").arg(what).arg(times),
           QString("%1 ms").arg(median, 0, 'f', 0));

    // These wait, and meanwhile keep the log's pipe from filling.
    process.waitForFinished(settlingMs);
    const double busy = processorMsOf(process);
    process.waitForFinished(idleMs);
    report(QString("%1: CPU time in %2 idle seconds").arg(what).arg(idleMs / 1000),
           QString("%1 ms").arg(processorMsOf(process) - busy, 0, 'f', 1));
    report(what + ": memory", QString("%1 MiB").arg(memoryOf(process.processId(), "VmRSS"), 0, 'f', 0));
    process.close();
    return median;
}

void benchLaunch(int divisor)
{
    const int times = std::max(1, 9 / divisor);
    test::EngineRig rig;
    // With a run to show, the wizard stays shut and looks for no server.
    makeShortRun(rig, 12);
    rig.engine.reset();
    const double bare = reportLaunch("Bare Qt and QScintilla window", "reins_bench_bare_window", {}, times);
    const double ours =
        reportLaunch("Reins, showing a short run", "reins", {"--data-dir", rig.dataFolder()}, times);
    report("Reins's launch, beside the bare window's", QString("%1 times").arg(ours / bare, 0, 'f', 1));
}

} // namespace reins::bench
