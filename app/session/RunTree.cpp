#include "session/RunTree.h"

#include "util/Tr.h"

#include <QSet>

#include <algorithm>

namespace reins {

QHash<QString, int> arrangeAsTree(QList<RunSummary> &runs)
{
    std::ranges::sort(runs, {}, [](const RunSummary &run) { return std::tie(run.created, run.id); });
    // A parent is older than its forks. Counting only those keeps an imported circle out of the tree.
    QSet<QString> older;
    QHash<QString, QList<RunSummary>> forks;
    QList<RunSummary> pending;
    for (const RunSummary &run : std::as_const(runs)) {
        if (older.contains(run.parent))
            forks[run.parent].prepend(run);
        else
            pending.append(run);
        older.insert(run.id);
    }
    runs.clear();
    QHash<QString, int> depths;
    while (!pending.isEmpty()) {
        const RunSummary run = pending.takeLast();
        runs.append(run);
        for (const RunSummary &fork : forks.value(run.id)) {
            depths.insert(fork.id, depths.value(run.id) + 1);
            pending.append(fork);
        }
    }
    return depths;
}

QString forkText(const RunSummary &fork)
{
    return fork.forkStep == 0 ? Tr::tr("Fork from the start")
                              : Tr::tr("Fork after step %L1").arg(fork.forkStep);
}

} // namespace reins
