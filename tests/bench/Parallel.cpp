// Times a graph of independent nodes against the same nodes in a chain, through the real engine.

#include "support/Plans.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <cstdio>

using namespace reins;
using namespace reins::test;

constexpr int benchNodes = 8;
constexpr int benchNodeMs = 2000;

/// From the start of the run to its end, planning included. Nothing if it did not finish.
static std::optional<double> secondsToRun(bool chained)
{
    EngineRig rig;
    useGraph(rig.options);
    QStringList nodes;
    for (int id = 1; id <= benchNodes; ++id) {
        const QString after = chained && id > 1 ? QString("'after': [%1]").arg(id - 1) : QString();
        nodes.append(nodeOf(id, "think", QString("'about': 'Topic %1'").arg(id), after));
    }
    rig.model.say(planOf(nodes));
    rig.model.setFallback([](const HttpRequest &) {
        HttpResponse response = streamOf("A thought.");
        response.delayMs = benchNodeMs;
        return response;
    });

    QElapsedTimer timer;
    timer.start();
    const bool finished = rig.runToEnd()["status"] == "finished";
    const double seconds = static_cast<double>(timer.elapsed()) / 1000;
    return finished && rig.events(EventType::Result).size() == benchNodes ? std::optional(seconds)
                                                                          : std::nullopt;
}

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const std::optional<double> independent = secondsToRun(false);
    const std::optional<double> chained = secondsToRun(true);
    if (!independent || !chained) {
        std::fputs("A run did not finish.\n", stderr);
        return 1;
    }
    std::printf("%d nodes of %d ms\nindependent: %.2f s\nchained:     %.2f s\nspeed-up:    %.2f\n",
                benchNodes, benchNodeMs, *independent, *chained, *chained / *independent);
    return 0;
}
