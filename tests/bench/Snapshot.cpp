// Times a snapshot of a large workspace after one file has changed, beside `git status` on the same files.

#include "engine/gates/Snapshots.h"
#include "support/Files.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>
#include <QThread>

#include <cstdio>

#include <sys/resource.h>

using namespace reins;
using namespace reins::test;

constexpr int benchFiles = 10'000;
constexpr int benchRounds = 51;

/// Of this process and the children that have ended.
static double processorMs()
{
    double ms = 0;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage = {};
        getrusage(who, &usage);
        for (const timeval &time : {usage.ru_utime, usage.ru_stime})
            ms += (static_cast<double>(time.tv_sec) * 1e3) + (static_cast<double>(time.tv_usec) / 1e3);
    }
    return ms;
}

namespace {

class Timings
{
public:
    bool add(const std::function<bool()> &work)
    {
        QElapsedTimer timer;
        timer.start();
        const double before = processorMs();
        const bool worked = work();
        m_processor.append(processorMs() - before);
        m_wall.append(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        return worked;
    }

    [[nodiscard]] double wall() const { return median(m_wall); }
    [[nodiscard]] double processor() const { return median(m_processor); }
    void print(const char *name) const
    {
        std::printf("%-16s %8.1f ms wall %8.1f ms CPU\n", name, wall(), processor());
    }

private:
    static double median(QList<double> values)
    {
        std::ranges::sort(values);
        return values.at(values.size() / 2);
    }

    QList<double> m_wall;
    QList<double> m_processor;
};

} // namespace

static std::optional<QByteArray> git(const QString &root, const QStringList &arguments)
{
    QProcess process;
    process.start("git", QStringList{"-C", root, "-c", "user.name=bench", "-c",
                                     "user.email=bench@example.org", "-c", "gc.auto=0"}
                             + arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        return std::nullopt;
    return process.readAllStandardOutput();
}

static QString benchPath(int number)
{
    return QString("part%1/module%2/file%3.txt").arg(number / 500).arg(number / 20).arg(number);
}

/// What the engine does around code. Gives the paths that it recorded.
static QStringList snapshot(Scanner &scanner, RunWriter &writer)
{
    QStringList paths;
    for (const bool scanned = scanner.scanAll({}).has_value(); scanned && scanner.hasQueued();) {
        const QList<FileChange> changes =
            scanner.takeChanges([](QIODevice &, bool) { return std::optional<QByteArray>(); });
        writer.appendFiles(describeSnapshot({ChangedBy::Agent}, changes), changes);
        writer.commit();
        for (const FileChange &change : changes)
            paths.append(change.path);
    }
    return paths;
}

static bool measure()
{
    const QTemporaryDir folder;
    const QString root = folder.filePath("workspace");
    for (int number = 0; number < benchFiles; ++number)
        makeFile(root + '/' + benchPath(number), QByteArray::number(number).leftJustified(1000, '.'));
    // Both read a file again while its time is too recent to trust.
    QThread::sleep(2);
    if (!git(root, {"init"}) || !git(root, {"add", "."}) || !git(root, {"commit", "-m", "Start"}))
        return false;

    Journal journal(folder.filePath("data"));
    RunWriter writer(journal, {.id = "bench"});
    Scanner scanner(root, {});
    Timings first;
    Timings ours;
    Timings theirs;
    bool right = first.add([&] { return snapshot(scanner, writer).size() > benchFiles; });
    const QString changed = benchPath(benchFiles / 2);
    for (int round = 0; round < benchRounds && right; ++round) {
        makeFile(root + '/' + changed, "Round " + QByteArray::number(round));
        right =
            ours.add([&] { return snapshot(scanner, writer) == QStringList(changed); }) && theirs.add([&] {
                return git(root, {"status", "--porcelain"}) == QByteArray(" M " + changed.toUtf8() + '\n');
            });
    }
    if (!right)
        return false;
    std::printf("%d files, one changed; medians of %d\n", benchFiles, benchRounds);
    first.print("first snapshot");
    ours.print("snapshot");
    theirs.print("git status");
    std::printf("%-16s %8.2f    wall %8.2f    CPU\n", "ratio", ours.wall() / theirs.wall(),
                ours.processor() / theirs.processor());
    return true;
}

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    if (measure())
        return 0;
    std::fputs("git failed, or one of the two did not find exactly the changed file.\n", stderr);
    return 1;
}
