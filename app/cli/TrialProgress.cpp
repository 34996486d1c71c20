#include "cli/TrialProgress.h"

#include "agent/FigureText.h"
#include "cli/Terminal.h"
#include "trial/Reports.h"
#include "trial/TrialRunner.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <cstdio>

namespace reins::cli {

TrialProgress::TrialProgress(const trial::TrialRunner &runner, Console console)
    : m_runner(runner)
    , m_console(console)
    , m_onTerminal(errorsGoToTerminal() && qgetenv("TERM") != "dumb")
{
    m_elapsed.start();
    connect(&runner, &trial::TrialRunner::changed, this, &TrialProgress::drawBar);
    connect(&runner, &trial::TrialRunner::attemptEnded, this, &TrialProgress::report);
    connect(&runner, &trial::TrialRunner::finished, this, &TrialProgress::eraseBar);
}

void TrialProgress::report(qsizetype index)
{
    const trial::Attempt &attempt = m_runner.results().attempts.at(index);
    ++m_ended;
    eraseBar();
    if (m_console.json()) {
        QJsonObject event = attempt.toJson();
        event["type"] = "attempt";
        Console::printJson(event);
    } else {
        const QString which = attempt.forkStep ? Tr::tr("after step %1").arg(*attempt.forkStep)
                                               : Tr::tr("%1 by %2").arg(attempt.task, attempt.variant);
        Console::print(Tr::tr("%1  %2, #%3: %4 (steps: %5, %6 s)")
                           .arg(attempt.run.left(8).leftJustified(8), which, QString::number(attempt.number),
                                trial::outcomeText(attempt), QString::number(attempt.steps),
                                QString::number(attempt.seconds, 'f', 1)));
        if (constexpr int longestReason = 160; !attempt.reason.isEmpty())
            Console::print(QString(10, ' ') + attempt.reason.simplified().left(longestReason));
    }
    drawBar();
}

void TrialProgress::drawBar() const
{
    if (!m_onTerminal)
        return;
    constexpr int width = 24;
    const trial::Results &results = m_runner.results();
    const qsizetype ended = results.attempts.size() - results.count(trial::Outcome::Pending);
    const qsizetype all =
        std::max<qsizetype>(results.attempts.size(), results.bisect ? results.bisect->mostRuns : 0);
    const qsizetype left = all - ended;
    QString line = Tr::tr("[%1] %2/%3, %4 passed")
                       .arg(QString(width * (all - left) / all, '#').leftJustified(width, '-'))
                       .arg(all - left)
                       .arg(all)
                       .arg(results.count(trial::Outcome::Passed));
    if (results.spent() > 0)
        line += ", " + dollarText(results.spent());
    if (m_ended > 0 && left > 0 && !results.bisect)
        line += Tr::tr(", about %1 min left").arg(m_elapsed.elapsed() * left / m_ended / 60'000 + 1);
    eraseBar();
    std::fputs(qPrintable(line), stderr);
}

void TrialProgress::eraseBar() const
{
    if (m_onTerminal)
        std::fputs("\r\x1b[K", stderr);
}

} // namespace reins::cli
