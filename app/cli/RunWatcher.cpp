#include "cli/RunWatcher.h"

#include "config/Settings.h"
#include "engine/Engine.h"
#include "options/Stepping.h"
#include "util/Tr.h"

#include <cmath>

namespace reins::cli {

static QString wayOn(const QString &resume, const EndEvent &end, const RunOptions &options)
{
    QString carryOn = Tr::tr("To carry on: %1").arg(resume);
    switch (end.cause.value_or(StopCause::User)) {
    case StopCause::StepLimit:
        return carryOn + " --max-steps " + QString::number(2LL * std::max(options.maxSteps, end.steps));
    case StopCause::Budget: {
        const double cents = std::ceil(200 * std::max(options.budgetLimit(), end.cost.value_or(0)));
        return carryOn + " --budget " + QString::number(cents / 100, 'f', 2);
    }
    case StopCause::Loop:
        return carryOn + Tr::tr(" --message 'Try another way.'");
    case StopCause::Replies:
        return carryOn + Tr::tr("\nAdd --model NAME to try another model.");
    case StopCause::Context:
        return carryOn
               + Tr::tr(" --context-window N\nOr shorten the goals with --task TEXT, or give --model NAME.");
    case StopCause::Server:
        if (!options.localModel.isEmpty())
            return carryOn + Tr::tr("\nAdd --local-model FILE to use another model.");
        return carryOn + Tr::tr("\nAdd --base-url URL or --model NAME to use another.");
    case StopCause::Storage:
        return Tr::tr("Once the files can be written again: %1").arg(resume);
    case StopCause::Rounds:
        return carryOn + " --rounds " + QString::number(2LL * options.rounds);
    case StopCause::Unachieved:
    case StopCause::Departure:
    case StopCause::User:
        break;
    }
    return carryOn;
}

RunWatcher::RunWatcher(const Invocation &invocation, ApprovalMode mode)
    : m_invocation(invocation)
    , m_approver(invocation.console, mode,
                 [this](const Hold &hold, bool stepping) {
                     m_invocation.engine.setBreakpoints(
                         hold.run, withStepping(m_options.breakpoints, stepping, hold.step));
                 })
    , m_printer(invocation.console.json())
    , m_signals([this] {
        m_stop.request_stop();
        m_interrupt.request_stop();
    })
{
    QObject::connect(&m_speaker, &Speaker::failed, &Console::complain);
    QObject::connect(&invocation.engine, &Engine::recorded, &m_owner,
                     [this](const Event &event) { onEvent(event); });
    QObject::connect(&invocation.engine, &Engine::processesChanged, &m_owner,
                     [this](const QString &, const QList<ProcessInfo> &processes) {
                         if (m_commandIsRunning)
                             m_liveOutput.show(processes);
                     });
    QObject::connect(&invocation.engine, &Engine::streamed, &m_owner, [this](const PartialReply &reply) {
        // Another branch of a plan may be asking the user something.
        if (!m_isAsking)
            m_liveOutput.show(reply, m_options.strategy);
    });
    QObject::connect(&invocation.engine, &Engine::held, &m_owner, [this](const Hold &hold) {
        m_holds.enqueue(hold);
        wake();
    });
    QObject::connect(&invocation.engine, &Engine::released, &m_owner, [this](const QString &, qint64 id) {
        m_holds.removeIf([id](const Hold &hold) { return hold.id == id; });
    });
}

Task<ExitStatus> RunWatcher::untilEnd(QString run)
{
    Engine &engine = m_invocation.engine;
    const std::stop_callback onStop(m_stop.get_token(), [&engine, &run] { engine.stop(run); });
    while (!m_end) {
        if (m_holds.isEmpty() || m_justDecided || m_stop.stop_requested()) {
            co_await m_woken.emplace().future();
            continue;
        }
        const Hold hold = m_holds.dequeue();
        m_liveOutput.clear();
        m_isAsking = true;
        const Decision decision = co_await m_approver.decide(hold, m_stop.get_token());
        m_isAsking = false;
        m_justDecided = hold.effect;
        engine.decide(hold.run, hold.id, decision);
    }

    co_await m_speaker.finish(m_interrupt.get_token());
    const RunStatus status = m_end->status;
    if (status == RunStatus::Finished)
        co_return ExitStatus::Finished;
    if (m_invocation.console.json())
        Console::complain(m_end->reason);
    if (!m_options.isProgram())
        suggestResuming(run);
    co_return status == RunStatus::Paused ? ExitStatus::Paused : ExitStatus::Failed;
}

void RunWatcher::onEvent(const Event &event)
{
    if (m_run.isEmpty() && !event.is<RunEvent>()) {
        m_early.append(event);
        return;
    }
    m_run = m_run.isEmpty() ? event.run : m_run;
    m_liveOutput.clear();
    m_commandIsRunning = event.is<DecisionEvent>();
    if (m_justDecided == event.effect) {
        m_justDecided.reset();
        wake();
    }
    m_printer.show(event);
    for (const Event &early : std::exchange(m_early, {}))
        m_printer.show(early);
    m_speaker.take(event);
    // The attempts of a run are shown too.
    if (const RunOptions *options = event.options(); options && event.run == m_run)
        m_options = *options;
    if (const auto *end = event.as<EndEvent>(); end && event.run == m_run) {
        m_end = *end;
        m_stop.request_stop();
        wake();
    }
}

void RunWatcher::wake()
{
    if (m_woken)
        m_woken->complete(true);
}

void RunWatcher::suggestResuming(const QString &run) const
{
    QString command = "reins-cli resume " + run;
    if (QString folder = m_invocation.engine.dataFolder(); folder != defaultDataFolder())
        command += " --data-dir '" + folder.replace('\'', R"('\'')") + '\'';
    m_invocation.console.tell(wayOn(command, *m_end, m_options));
}

} // namespace reins::cli
