#include "engine/EngineThread.h"

#include "engine/Engine.h"
#include "engine/fork/AttemptsRun.h"
#include "engine/fork/ForkFiles.h"
#include "engine/gates/Approval.h"
#include "engine/program/ProgramRun.h"
#include "engine/run/McpOffer.h"
#include "engine/run/Run.h"
#include "mcp/Server.h"
#include "util/Tr.h"

#include <QDir>
#include <QUuid>

namespace reins {

EngineThread::EngineThread(Engine &engine)
    : m_engine(engine)
    , m_dataFolder(engine.dataFolder())
{
}

Journal &EngineThread::journal()
{
    if (!m_journal)
        m_journal = std::make_unique<Journal>(m_dataFolder,
                                              [this](int percent) { emit m_engine.upgrading(percent); });
    return *m_journal;
}

ChatClient &EngineThread::client()
{
    if (!m_client)
        m_client = std::make_unique<ChatClient>();
    return *m_client;
}

local::ServerPool &EngineThread::localServers()
{
    if (!m_localServers)
        m_localServers = std::make_unique<local::ServerPool>(m_dataFolder);
    return *m_localServers;
}

Result<QString> EngineThread::start(RunOptions options, const Secrets &secrets)
{
    journal();
    options.lineage = {};
    Result<RunPlan> plan = RunPlan::make(options, secrets, m_dataFolder);
    if (!plan)
        return failure(plan.error());
    if (const Result<> named = checkMcpRules(*plan); !named) {
        if (options.workspace.isEmpty())
            QDir().rmdir(plan->options.workspace);
        return failure(named.error());
    }
    if (const Result<> denied = plan->denySwitchedOff(m_dataFolder); !denied)
        return failure(denied.error());
    return launchNew(std::move(*plan));
}

Result<QString> EngineThread::record(RunOptions options, ProgramPlace place, bool isWatched)
{
    journal();
    options.strategy = recordedProgram;
    options.program.isTrusted = true;
    Result<RunPlan> plan = planProgram(std::move(options), {}, m_dataFolder, place);
    if (!plan)
        return failure(plan.error());
    plan->program->isWatched = isWatched;
    return launchNew(std::move(*plan));
}

Result<QString> EngineThread::launchNew(RunPlan plan)
{
    const RunSummary summary{.id = QUuid::createUuid().toString(QUuid::WithoutBraces),
                             .title = plan.options.title(),
                             .strategy = plan.strategyName(),
                             .workspace = plan.options.workspace,
                             .created = QDateTime::currentDateTime()};
    if (const Result<> launched = launch(summary, std::move(plan)); !launched)
        return failure(launched.error());
    return summary.id;
}

Result<> EngineThread::resume(const QString &run, RunOptions options, const Secrets &secrets)
{
    const Result<RunSummary> summary = findRun(run);
    if (!summary)
        return failure(summary.error());
    if (summary->strategy == recordedProgram)
        return failure(
            Tr::tr("This is a recording of another program, which cannot be resumed. Fork it instead."));
    if (running(summary->id))
        return failure(Tr::tr("This run is already running."));
    if (summary->status == RunStatus::Running)
        return failure(
            Tr::tr("Run %1 is running in another window or terminal. Stop it there first.").arg(summary->id));
    if (Result<> opened = reopenWorkspace(journal(), *summary); !opened)
        return opened;
    if (!QFileInfo(summary->workspace).isDir())
        return failure(Tr::tr("The workspace %1 has gone. Put it back, or make an empty folder there.")
                           .arg(summary->workspace));
    if (options.attempts > 1 && summary->steps > 0)
        return failure(Tr::tr("Several attempts are for a new run, and this one has begun."));
    options.strategy = summary->strategy;
    options.workspace = summary->workspace;
    options.lineage = this->options(summary->id).lineage;
    Result<RunPlan> plan = RunPlan::make(options, secrets, m_dataFolder);
    if (!plan)
        return failure(plan.error());
    return launch(*summary, std::move(*plan));
}

Result<> EngineThread::launch(const RunSummary &summary, RunPlan plan, const QList<Event> &opening)
{
    std::unique_ptr<WorkspaceLock> workspaceLock = WorkspaceLock::take(summary.workspace);
    if (!workspaceLock)
        return failure(Tr::tr("Another run is working in or around %1. Stop it, or choose another workspace.")
                           .arg(summary.workspace));

    auto log = std::make_unique<RunLog>(m_engine, journal(), summary);
    const RunOptions before = log->record().options;
    plan.serverWindows = log->record().serverWindows;
    const bool resumed = !before.workspace.isEmpty();
    // The window of another program's model is that program's business.
    RunEvent started{shareOptions(plan.options), resumed,
                     plan.program ? 0 : plan.modelInfo(plan.options.model).contextWindow};
    if (!resumed || !opening.isEmpty()) {
        started.parent = summary.parent;
        started.forkStep = summary.forkStep;
    }
    log->append(started);
    for (const Event &event : opening)
        log->append(event.payload(), event.effect);
    if (!plan.program || plan.options.sandbox.enabled)
        log->noteAccessUnless(before.sandbox);
    if (resumed && plan.options.agent != before.agent)
        log->changeAgent(plan.options.agent);
    log->setStatus(RunStatus::Running);

    std::unique_ptr<ActiveRun> run;
    if (plan.program)
        run = std::make_unique<ProgramRun>(m_engine, localServers(), std::move(log), std::move(workspaceLock),
                                           std::move(plan));
    else if (plan.options.attempts > 1)
        run = std::make_unique<AttemptsRun>(m_engine, std::move(log), std::move(workspaceLock),
                                            std::move(plan));
    else
        run = std::make_unique<Run>(m_engine, client(), localServers(), std::move(log),
                                    std::move(workspaceLock), std::move(plan));
    m_runs.emplace(summary.id, std::move(run));
    keepAliveFor(drive(summary.id));
    return {};
}

Task<> EngineThread::drive(QString run)
{
    const mcp::Servers servers = m_runs.at(run)->plan().mcpServers;
    co_await m_runs.at(run)->execute();
    m_runs.erase(run);
    co_await mcp::closeAll(servers);
}

Result<RunSummary> EngineThread::findRun(const QString &idOrPrefix)
{
    const QList<RunSummary> runs =
        idOrPrefix.isEmpty() ? QList<RunSummary>() : journal().runs(idOrPrefix.toLower());
    if (runs.isEmpty())
        return failure(Tr::tr("There is no run “%1” in %2.").arg(idOrPrefix, m_dataFolder));
    if (runs.size() > 1)
        return failure(Tr::tr("Several runs begin with “%1”. Give more of the id.").arg(idOrPrefix));
    return runs.first();
}

RunOptions EngineThread::options(const QString &run)
{
    RunState record;
    for (const Event &event : journal().events(run, 0, RunState::optionEvents()))
        record.apply(event);
    return record.options;
}

MemoryIndex EngineThread::memoryOf(const QString &run)
{
    return {journal().database(), journal().rowOf(run), options(run).notesOwner(run)};
}

Result<> EngineThread::setApprovalRules(const QString &run, const ApprovalRules &rules)
{
    // A run that is not running has its rules checked when it is resumed.
    ActiveRun *active = running(run);
    const Result<ApprovalRules> resolved = active ? resolveRules(rules, active->plan().specs()) : rules;
    if (!resolved)
        return failure(resolved.error());
    return write(run, [&resolved](RunLog &log) {
        RunOptions options = log.record().options;
        options.approval = *resolved;
        log.changeOptions(options);
    });
}

ActiveRun *EngineThread::running(const QString &run)
{
    const auto found = m_runs.find(run);
    return found == m_runs.end() ? nullptr : found->second.get();
}

Result<> EngineThread::write(const QString &run, const std::function<void(RunLog &)> &change)
{
    if (ActiveRun *active = running(run)) {
        change(active->log());
        return {};
    }
    const Result<RunSummary> summary = findRun(run);
    if (!summary)
        return failure(summary.error());
    RunLog log(m_engine, journal(), *summary);
    change(log);
    return {};
}

Task<> EngineThread::keepAliveFor(Task<> task)
{
    ++m_tasks;
    co_await task;
    --m_tasks;
    quitIfDone();
}

void EngineThread::shutDown()
{
    m_shutdown.request_stop();
    for (const auto &[id, run] : m_runs)
        run->control().stop();
    quitIfDone();
}

void EngineThread::quitIfDone()
{
    if (m_shutdown.stop_requested() && m_tasks == 0)
        thread()->quit();
}

} // namespace reins
