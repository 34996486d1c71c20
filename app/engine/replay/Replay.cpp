#include "engine/replay/Replay.h"

#include "agent/Descriptions.h"
#include "engine/Engine.h"
#include "engine/program/ProgramReplay.h"
#include "engine/replay/ReplayEffects.h"
#include "engine/run/RunBasis.h"
#include "engine/state/StepSetup.h"
#include "journal/Journal.h"
#include "llm/TokenCounter.h"
#include "util/Tr.h"
#include "workspace/Diff.h"

namespace reins {

namespace {

/// By key of the stored form; null for one that has gone.
QJsonObject optionsThatDiffer(const QJsonObject &own, const QJsonObject &changed)
{
    QJsonObject differing;
    for (const QString &key : own.keys() + changed.keys()) {
        if (own[key] != changed[key])
            differing[key] = changed.contains(key) ? changed[key] : QJsonValue();
    }
    return differing;
}

/// Folds a run's events as a resume does, and runs the strategy on each step once it has all of that step.
class Replayer
{
public:
    Replayer(Journal &journal, RunBasis basis, QJsonObject overrides)
        : m_journal(journal)
        , m_basis(std::move(basis))
        , m_overrides(std::move(overrides))
    {
    }

    Task<ReplayReport> replay(QList<Event> events, std::stop_token stop)
    {
        try {
            for (const Event &event : std::as_const(events)) {
                if (stop.stop_requested())
                    break;
                // An interrupted step left the strategy's state as it was.
                if (const auto *checkpoint = event.as<CheckpointEvent>();
                    checkpoint && !checkpoint->interrupted)
                    co_await replayStep(*checkpoint);
                take(event);
            }
            if (!m_proposals.isEmpty() || m_record.recording.repliedAfter(0))
                co_await replayStep(std::nullopt);
        } catch (const ReplayStopped &) {
            co_return ReplayReport(m_report);
        }
        co_return ReplayReport(m_report);
    }

private:
    void take(const Event &event)
    {
        m_record.apply(event);
        const std::optional<StepSetup> setup = StepSetup::fromEvent(event);
        if (setup)
            m_setup = *setup;
        // A step runs with the options that it last began with.
        if (setup || event.is<CheckpointEvent>()) {
            m_options = m_record.options;
            m_proposals.clear();
        } else if (event.is<RequestEvent, CommandEvent>() && !event.effect.isInsideCommand()) {
            m_proposals.append(event);
        }
        if (event.is<CheckpointEvent>())
            m_report.steps = event.step;
    }

    ReplayedStep stepToReplay(bool finished)
    {
        RunOptions options = m_options;
        StepSetup setup = m_setup;
        if (!m_overrides.isEmpty()) {
            QJsonObject json = options.toJson();
            for (const QString &key : m_overrides.keys())
                json[key] = m_overrides.value(key);
            options = RunOptions::fromJson(json);
            setup.commands.removeIf(
                [&](const CommandSpec &spec) { return isDenied(spec, options.approval); });
        }
        for (const QString &name : options.chatModels()) {
            if (!setup.models.contains(name))
                setup.models.insert(name, m_basis.models.find(name, options.endpoint({})));
        }
        ModelInfo model = setup.models.value(options.model);
        if (m_overrides.contains("context_window") && options.contextWindow > 0)
            model.contextWindow = options.contextWindow;
        if (model.encoding.isEmpty())
            model.tokenScale = m_record.tokenScale;
        m_prompts = Prompts(m_basis.templateFolder, options.templates);
        return {.journal = m_journal,
                .record = m_record,
                .report = m_report,
                .info = {.prompts = m_prompts,
                         .number = m_record.finishedSteps + 1,
                         .options = options,
                         .project = m_record.project,
                         .model = model,
                         .models = setup.models,
                         .commands = withUsersDescriptions(setup.commands, m_prompts),
                         .countTokens = countTokens},
                .finished = finished};
    }

    Task<> replayStep(std::optional<CheckpointEvent> checkpoint)
    {
        ReplayedStep step = stepToReplay(checkpoint.has_value());
        ReplayEffects effects(step);
        const StepOutcome outcome = co_await m_basis.strategy.step(effects, m_state);
        CommandResult check;
        if (outcome.answer && !outcome.checked)
            check = co_await effects.check();
        if (!checkpoint)
            co_return;
        expectNothingLeft(step);
        const std::optional<QString> answer = check.ok ? outcome.answer : std::nullopt;
        if (checkpoint->answer != answer) {
            const QString none = Tr::tr("(the run goes on)");
            step.depart({}, Tr::tr("The answer differs."), checkpoint->answer.value_or(none) + '\n',
                        answer.value_or(none) + '\n');
        }
    }

    void expectNothingLeft(ReplayedStep &step)
    {
        for (const Event &left : std::as_const(m_proposals)) {
            if (step.made.contains(left.effect))
                continue;
            if (const auto *request = left.as<RequestEvent>()) {
                step.depart(left.effect,
                            Tr::tr("A “%1” request of the recording is not made.").arg(request->purpose),
                            replayedText(m_journal.request(left.run, left.seq)));
            }
            step.depart(left.effect, Tr::tr("A command of the recording is not proposed."),
                        replayedText(left.as<CommandEvent>()->call));
        }
    }

    Journal &m_journal;
    RunBasis m_basis;
    QJsonObject m_overrides;
    RunState m_record;
    RunOptions m_options;
    StepSetup m_setup;
    Prompts m_prompts;
    /// The step's own requests and commands since it last began.
    QList<Event> m_proposals;
    /// Today's, which the recorded checkpoints have no part in.
    AgentState m_state;
    ReplayReport m_report;
};

Result<ReplayReport> replayIn(Journal &journal, const QString &dataFolder, const QString &run,
                              const std::optional<RunOptions> &changed, const std::stop_token &stop)
{
    const QList<Event> events = journal.events(run);
    RunState present;
    for (const Event &event : events) {
        if (RunState::optionEvents().contains(event.type()))
            present.apply(event);
    }
    const RunOptions options = changed.value_or(present.options);
    if (options.strategy.toLower() != present.options.strategy.toLower())
        return failure(
            Tr::tr("A replay keeps the run's strategy, which is %1.").arg(present.options.strategy));
    if (options.isProgram())
        return replayProgram(journal, run, options, stop);
    const Result<RunBasis> basis = RunBasis::load(options.strategy, dataFolder);
    if (!basis)
        return failure(basis.error());

    Replayer replayer(journal, *basis, optionsThatDiffer(present.options.toJson(), options.toJson()));
    ReplayReport report = QCoro::waitFor(replayer.replay(events, stop));
    if (stop.stop_requested())
        return failure(Tr::tr("Reins is closing."));
    return report;
}

} // namespace

ReplayDifference ReplayDifference::between(int step, const EffectKey &effect, const QString &summary,
                                           const QString &recorded, const QString &today)
{
    const QString hunks = unifiedDiff(recorded.toUtf8(), today.toUtf8(), {}).section('\n', 2);
    return {step, effect, summary,
            hunks.isEmpty() ? QString() : QString("--- recorded\n+++ today\n" + hunks)};
}

QString ReplayReport::verdict() const
{
    if (difference) {
        return Tr::tr("Step %1 differs from the recording. %2 Requests that matched before it: %3.")
            .arg(QString::number(difference->step), difference->summary, QString::number(requests));
    }
    if (isOfProgram)
        return Tr::tr("The program does today what it did in the recording (requests: %1).").arg(requests)
               + (looseMatches > 0 ? Tr::tr(" Dates, times or ids differed in %1 of them.").arg(looseMatches)
                                   : QString());
    return Tr::tr("Today's strategy and templates match the recording (steps: %1, requests: %2).")
        .arg(steps)
        .arg(requests);
}

QFuture<Result<ReplayReport>> replayRun(Engine &engine, const QString &run,
                                        const std::optional<RunOptions> &changed)
{
    return engine.inBackground([=, &engine](Journal &journal) {
        return replayIn(journal, engine.dataFolder(), run, changed, engine.shutdownToken());
    });
}

} // namespace reins
