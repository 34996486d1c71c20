#include "trial/AttemptDriver.h"

#include "engine/Engine.h"
#include "engine/fork/Fork.h"
#include "trial/Check.h"
#include "util/Async.h"
#include "util/System.h"

namespace reins::trial {

/// Whether the agent has had its whole chance, and was not cut short from outside.
static bool ranItsCourse(const std::optional<EndEvent> &end)
{
    // A program that fails before its first call was not set up to run.
    return end && (end->steps > 0 || end->exitCode.value_or(0) == 0) && end->cause != StopCause::User
           && end->cause != StopCause::Server && end->cause != StopCause::Storage
           && end->cause != StopCause::Departure;
}

/// A log or a source file may have the same words.
static bool metFullDisk(const QString &output, const QString &workspace)
{
    constexpr qint64 nearlyFull = qint64{256} * 1024 * 1024;
    return output.contains("No space left on device") && freeBytesAt(workspace) < nearlyFull;
}

AttemptDriver::AttemptDriver(Engine &engine, Brief brief, const Attempt &attempt, QObject *parent)
    : QObject(parent)
    , m_engine(engine)
    , m_brief(std::move(brief))
    , m_attempt{.task = attempt.task,
                .variant = attempt.variant,
                .number = attempt.number,
                .run = attempt.run,
                .forkStep = attempt.forkStep}
{
    m_clock.setSingleShot(true);
    m_clock.setTimerType(Qt::PreciseTimer);
    connect(&m_clock, &QTimer::timeout, this, [this] {
        m_timedOut = true;
        m_engine.stop(m_attempt.run);
    });
    connect(&engine, &Engine::recorded, this, &AttemptDriver::follow);
    connect(&engine, &Engine::held, this, &AttemptDriver::answer);
    QMetaObject::invokeMethod(this, attempt.run.isEmpty() ? &AttemptDriver::start : &AttemptDriver::resume,
                              Qt::QueuedConnection);
}

AttemptDriver::~AttemptDriver()
{
    m_stop.request_stop();
}

void AttemptDriver::pause()
{
    m_paused = true;
    if (m_following)
        m_engine.pause(m_attempt.run);
}

void AttemptDriver::stop()
{
    m_paused = true;
    m_stop.request_stop();
    if (m_following)
        m_engine.stop(m_attempt.run);
}

void AttemptDriver::start()
{
    m_attempt.run.clear();
    m_run = RunProjection();
    m_brokenOff.clear();
    m_metFullDisk = false;
    const auto populate = [brief = m_brief] {
        const Result<> written = brief.task.files.writeTo(brief.options.workspace);
        return written && brief.task.parent.isEmpty() ? brief.files.layOver(brief.options.workspace)
                                                      : written;
    };
    onReady(inWorker(populate), this, [this](const Result<> &written) {
        if (!written)
            end(Outcome::Error, written.error());
        else if (m_paused)
            end(Outcome::Pending);
        else
            launch();
    });
}

void AttemptDriver::launch()
{
    const TrialTask &task = m_brief.task;
    const auto started =
        task.parent.isEmpty()
            ? m_engine.start(m_brief.options, m_brief.secrets)
            : m_engine.startFork({.parent = task.parent,
                                  .step = task.forkStep,
                                  .options = m_brief.options,
                                  .message = task.message,
                                  .changeFiles = std::bind_front(&TaskFiles::layOver, m_brief.files)},
                                 m_brief.secrets);
    onReady(started, this, [this](const Result<QString> &run) {
        if (!run)
            end(Outcome::Error, run.error());
    });
}

void AttemptDriver::resume()
{
    onReady(m_engine.events(m_attempt.run), this, [this](const Result<QList<Event>> &events) {
        // The run has been deleted.
        if (!events || events->isEmpty()) {
            start();
            return;
        }
        RunOptions options = m_brief.options;
        for (const Event &event : *events) {
            tally(event);
            if (const auto *start = event.as<RunEvent>())
                options.approval = start->options->approval;
            if (const auto *change = event.as<AgentEvent>())
                options.agent = change->agent;
        }
        if (!m_brokenOff.isEmpty() || (options.isProgram() && !ranItsCourse(m_run.end()))) {
            // The agent would be judged by how it copes with a fault that was not its own, and another
            // program cannot be resumed.
            start();
        } else if (ranItsCourse(m_run.end())) {
            judge();
        } else if (m_paused) {
            end(Outcome::Pending);
        } else {
            onReady(m_engine.resume(m_attempt.run, options, m_brief.secrets), this,
                    [this](const Result<> &resumed) {
                        if (!resumed)
                            end(Outcome::Error, resumed.error());
                    });
        }
    });
}

void AttemptDriver::follow(const Event &event)
{
    // A new run's events come before its id does.
    const bool begins =
        event.is<RunEvent>() && !m_following && event.options()->workspace == m_brief.options.workspace;
    if (begins) {
        m_following = true;
        m_attempt.run = event.run;
        if (m_brief.timeLimit > 0)
            m_clock.start(std::max(0, qRound((m_brief.timeLimit - m_attempt.seconds) * 1000)));
        if (m_stop.stop_requested())
            m_engine.stop(event.run);
        else if (m_paused)
            m_engine.pause(event.run);
    }
    if (!m_following || event.run != m_attempt.run)
        return;
    tally(event);
    if (begins || event.is<ReplyEvent, EmbeddingEvent, DiscardedEvent>())
        emit progressed(m_attempt);
    if (event.is<EndEvent>()) {
        m_following = false;
        m_clock.stop();
        judge();
    }
}

void AttemptDriver::tally(const Event &event)
{
    // What a fork shares with its parent is not the variant's doing.
    if (event.step <= m_brief.task.forkStep && !event.is<EndEvent, RunEvent>())
        return;
    if (const auto *start = event.as<RunEvent>())
        m_lineage = start->options->lineage;
    else if (const auto *decision = event.as<DecisionEvent>();
             decision && decision->verdict == DecisionEvent::Verdict::Approved && !event.effect.isCheck())
        m_brokenOff.insert(event.effect);
    else if (const auto *done = event.as<ResultEvent>();
             event.is<SuspendedEvent>() || (done && !done->result.data.contains("stopped")))
        m_brokenOff.remove(event.effect);
    if (const auto *done = event.as<ResultEvent>();
        done && metFullDisk(done->result.output, m_brief.options.workspace))
        m_metFullDisk = true;
    m_run.add(event);
    m_attempt.seconds = m_run.secondsRunning();
    m_attempt.tokens = m_run.spent().tokens();
    m_attempt.cost = m_run.spent().knownCost();
    if (m_run.end())
        m_attempt.steps = std::max(0, m_run.end()->steps - m_brief.task.forkStep);
}

void AttemptDriver::answer(const Hold &hold)
{
    if (!m_following || hold.run != m_attempt.run)
        return;
    Decision decision;
    const auto *asked = hold.as<Consultation>();
    if (hold.as<HeldCommand>())
        decision = decision::RejectCommand{
            "Nobody is here to approve this command, so it is refused. Do without it."};
    else if (asked && (asked->choices.isEmpty() || asked->skippable))
        decision = decision::NoAnswer();
    m_engine.decide(hold.run, hold.id, decision);
}

void AttemptDriver::judge()
{
    const std::optional<StopCause> cause = m_run.end()->cause;
    const QString why = m_run.end()->reason;
    m_attempt.ending = cause ? nameOf(*cause) : nameOf(RunStatus::Finished);
    if (ranItsCourse(m_run.end()) && m_brokenOff.isEmpty()) {
        const auto check = [brief = m_brief, dataFolder = m_engine.dataFolder(), stop = m_stop.get_token(),
                            lineage = m_lineage, answer = m_run.end()->answer.value_or(QString())] {
            return runCheck(brief.task, brief.options.workspace, brief.options.sandbox, dataFolder, stop,
                            answer, lineage);
        };
        onReady(inWorker(check), this, [this, why](const Result<CheckResult> &checked) {
            if (!checked)
                end(m_stop.stop_requested() ? Outcome::Pending : Outcome::Error, checked.error());
            else if (checked->passed)
                end(Outcome::Passed);
            else if (m_metFullDisk || metFullDisk(checked->reason, m_brief.options.workspace))
                endOnFullDisk();
            else
                end(Outcome::Failed, (checked->reason + '\n' + why).trimmed());
        });
    } else if (m_timedOut) {
        m_attempt.ending = "time_limit";
        end(Outcome::Failed, tr("The run was stopped at the time limit of %1 s.").arg(m_brief.timeLimit));
    } else if (cause == StopCause::User || m_stop.stop_requested()) {
        end(Outcome::Pending);
    } else {
        end(cause == StopCause::Server ? Outcome::Outage : Outcome::Error, why);
    }
}

void AttemptDriver::endOnFullDisk()
{
    // A resume then begins it again.
    m_attempt.run.clear();
    end(Outcome::Error, tr("The disk was full. Free some space, and resume the trial."));
}

void AttemptDriver::end(Outcome outcome, const QString &reason)
{
    m_engine.disconnect(this);
    m_attempt.outcome = outcome;
    m_attempt.reason = reason;
    emit ended(m_attempt);
}

} // namespace reins::trial
