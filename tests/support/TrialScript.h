#pragma once

#include "support/ScriptedModel.h"

namespace reins::test {

/// A react reply that runs a shell command.
inline HttpResponse shellTurn(const QString &command)
{
    return withUsage(streamOf("Thought: Next.\nAction: execute_shell\nAction Input: " + command),
                     {.promptTokens = 900, .completionTokens = 100});
}

/// Answers a react or meta agent, whichever run asks: it runs the command once, and then says that it is
/// done.
inline HttpResponse runThenFinish(const HttpRequest &request, const QString &command)
{
    if (!request.body.contains("Thought: Next."))
        return shellTurn(command);
    return withUsage(streamOf("Thought: That is all.\nFinal Answer: Done."),
                     {.promptTokens = 900, .completionTokens = 100});
}

/// The model "good" writes 42 to total.txt, and any other writes 41.
inline HttpResponse totalByModel(const HttpRequest &request)
{
    const bool good = request.json().value("model") == "good";
    return runThenFinish(request, good ? QString("echo 42 > total.txt") : QString("echo 41 > total.txt"));
}

/// A react agent of five steps, which writes the total in its third. It gets that wrong while `slips` says
/// so.
inline HttpServer::Handler fiveSteps(const std::function<bool(const HttpRequest &)> &slips)
{
    return [slips](const HttpRequest &request) {
        const qsizetype step = request.body.count("Thought: Next.") + 1;
        if (step == 3)
            return shellTurn(QString("echo %1 > total.txt").arg(slips(request) ? 41 : 42));
        return step < 5 ? shellTurn(QString("echo %1 >> log.txt").arg(step)) : runThenFinish(request, {});
    };
}

inline constexpr auto totalTrial = "tasks:\n"
                                   "  - {name: total, task: Add up prices.csv, files: {prices.csv: '40,2'},\n"
                                   "     check: grep -qx 42 total.txt}\n"
                                   "variants:\n"
                                   "  - {name: right, strategy: react, model: good}\n"
                                   "  - {name: wrong, strategy: react, model: bad}\n"
                                   "repeat: 4\n";

} // namespace reins::test
