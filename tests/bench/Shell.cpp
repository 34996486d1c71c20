// Prints what `true` costs in a running sandbox, beside a start of bubblewrap alone.

#include "sandbox/Sandbox.h"
#include "util/System.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>
#include <QTextStream>

using namespace reins;

static double medianMilliseconds(const std::function<bool()> &work)
{
    constexpr int rounds = 201;
    QList<double> times;
    for (QElapsedTimer timer; times.size() < rounds;) {
        timer.start();
        if (!work())
            qFatal("The command failed.");
        times.append(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return times.at(rounds / 2);
}

int main(int count, char **arguments)
{
    const QCoreApplication application(count, arguments);
    const QTemporaryDir folder;
    const Result<Workspace> workspace = Workspace::open(folder.filePath("work"), folder.filePath("data"));
    if (!workspace)
        return 1;
    Sandbox sandbox(*workspace, {}, folder.filePath("data"));
    sandbox.keepFilesIn(folder.filePath("data/kept"));
    const QStringList command{shellProgram(), "-c", "true"};
    const QStringList bare =
        bubblewrapArguments(
            {.mounts = {{Mount::Kind::Writable, workspace->root(), workspace->root()}}, .scratchBytes = 4096})
        + command;

    QTextStream out(stdout);
    out.setRealNumberPrecision(2);
    out << "| `bash -c true` | Median |\n|---|---|\n| In a running sandbox | " << medianMilliseconds([&] {
        const Result<JobResult> result = sandbox.run({.command = command}, {});
        return result && result->process.succeeded();
    }) << " ms |\n| With a start of bubblewrap | "
        << medianMilliseconds([&] { return QProcess::execute("bwrap", bare) == 0; }) << " ms |\n";
}
