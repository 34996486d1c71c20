#include "engine/program/ProgramRun.h"

#include "engine/Engine.h"
#include "recorder/ForegroundProgram.h"
#include "recorder/ProgramJob.h"
#include "util/Folders.h"
#include "util/Tr.h"

namespace reins {

/// A program has its own idea of how long its work may take.
static constexpr std::chrono::hours untilStopped(24 * 20);

ProgramRun::ProgramRun(Engine &engine, local::ServerPool &localServers, std::unique_ptr<RunLog> log,
                       std::unique_ptr<WorkspaceLock> workspaceLock, RunPlan plan)
    : ActiveRun(engine, std::move(log), std::move(workspaceLock), std::move(plan))
    , m_gate(context(), m_programLog, localServers)
{
    context().plan.sandbox->keepFilesIn(sandboxFolderOf(engine.dataFolder(), context().log.id()));
}

Task<> ProgramRun::execute()
{
    const ProgramPlan &program = *context().plan.program;
    if (program.forkStep > 0) {
        m_programLog.append(Note::notice(
            Tr::tr("The program runs again from its start, and gets the recorded replies up to step %1.")
                .arg(program.forkStep)));
    }
    co_await m_programLog.begin();
    const Result<ProcessResult> process = co_await serveAndRun();
    try {
        co_await m_processes.endAll(Tr::tr("It ended with the run."));
    } catch (const StorageError &error) {
        m_programLog.fail(error.message);
    }

    EndEvent end = endOfProgram(process);
    const QString lastWords = co_await m_programLog.end(end.status == RunStatus::Finished);
    if (process)
        noteOutput(*process);
    if (end.status == RunStatus::Finished)
        end.answer = lastWords.isEmpty() ? m_secrets.hide(process->output.trimmed()) : lastWords;
    if (!m_programLog.problem().isEmpty())
        end = {.cause = StopCause::Storage, .reason = m_programLog.problem(), .exitCode = end.exitCode};
    end.reason = m_secrets.hide(end.reason);
    finish(end);
    if (program.place == ProgramPlace::Terminal)
        takeBackSignals();
}

Task<Result<ProcessResult>> ProgramRun::serveAndRun()
{
    QObject owner;
    const auto serve = [this, &owner](const IncomingRequest &request,
                                      const std::shared_ptr<ReplyPipe> &pipe) {
        QMetaObject::invokeMethod(&owner, [=, this] { m_gate.pass(request, pipe); }, Qt::QueuedConnection);
    };
    auto server = std::make_unique<LoopbackServer>(
        LoopbackServer::Handlers{std::bind_front(&Routes::admits, &context().plan.program->routes), serve});
    Result<ProcessResult> process = failure(Tr::tr("No port of this computer could be opened."));
    if (server->port() != 0)
        process = co_await runProgram(server->port());
    m_wasStopped = control().stopToken().stop_requested();
    co_await inWorker([&server] { server.reset(); });
    co_await m_gate.close();
    co_return process;
}

Task<Result<ProcessResult>> ProgramRun::runProgram(quint16 port)
{
    const RunPlan &plan = context().plan;
    const ProgramPlan &program = *plan.program;
    const std::stop_token stop = control().stopToken();
    if (program.place == ProgramPlace::Sandbox) {
        m_processes.begin();
        const Result<JobResult> job = co_await inWorker([&] {
            return runInSandbox(*plan.sandbox, plan.options.program, program.routes, port, untilStopped,
                                stop);
        });
        if (job && !job->stoppedBecause.isEmpty())
            m_programLog.append(Note::warning(job->stoppedBecause));
        co_return job ? Result<ProcessResult>(job->process) : failure(job.error());
    }

    QProcessEnvironment environment =
        program.isWatched ? Routes::variablesForHolding() : QProcessEnvironment();
    environment.insert(program.routes.environmentFor(port, QProcessEnvironment::systemEnvironment()));
    environment.insert("PWD", plan.workspace.root());
    QStringList command = program.routes.commandFor(port, program.command);
    if (program.place == ProgramPlace::Terminal) {
        const Result<int> status =
            co_await runInForeground(command, plan.workspace.root(), environment, stop);
        co_return status ? Result<ProcessResult>({.exitCode = *status}) : failure(status.error());
    }
    command.first() = findProgram({.command = program.command}, plan.workspace.root());
    if (command.first().isEmpty())
        co_return failure(Tr::tr("There is no program %1 on the PATH.").arg(program.command.first()));
    const ProcessRequest request{.command = command,
                                 .folder = plan.workspace.root(),
                                 .environment = environment,
                                 .timeout = untilStopped,
                                 .outputBytes = 4000};
    co_return co_await inWorker([&] { return runProcess(request, stop); });
}

EndEvent ProgramRun::endOfProgram(const Result<ProcessResult> &process) const
{
    const std::optional<int> exitCode = process ? std::optional(process->exitCode) : std::nullopt;
    if (const std::optional<Halt> &halt = m_gate.halt(); halt && m_wasStopped)
        return {.status = halt->status, .cause = halt->cause, .reason = halt->reason};
    if (m_wasStopped)
        return {.status = RunStatus::Paused,
                .cause = StopCause::User,
                .reason = Tr::tr("You stopped the program.")};
    if (!process)
        return {.cause = StopCause::Storage, .reason = process.error()};
    if (process->succeeded())
        return {.status = RunStatus::Finished, .exitCode = exitCode};
    if (!m_gate.outage().isEmpty())
        return {.cause = StopCause::Server, .reason = m_gate.outage(), .exitCode = exitCode};
    const QString lastError = process->errors.trimmed().section(u'\n', -1).left(300);
    return {.reason = Tr::tr("The program ended with status %1. %2")
                          .arg(QString::number(process->exitCode), lastError)
                          .trimmed(),
            .exitCode = exitCode};
}

void ProgramRun::noteOutput(const ProcessResult &process)
{
    if (const QString printed = QString(process.output + process.errors).trimmed();
        !printed.isEmpty() && !process.succeeded())
        m_programLog.append(Note::notice(Tr::tr("The program printed:\n%1").arg(printed)));
    const ProgramPlan &program = *context().plan.program;
    const int steps = log().record().finishedSteps;
    if (m_wasStopped)
        return;
    if (program.place == ProgramPlace::Sandbox && !process.succeeded())
        m_programLog.append(Note::notice(sandboxAdvice()));
    if (steps < program.forkStep)
        m_programLog.append(
            Note::warning(Tr::tr("The program ended before it reached step %1, where the fork was to begin.")
                              .arg(program.forkStep)));
    else if (steps == 0 && (program.place != ProgramPlace::Sandbox || process.succeeded()))
        m_programLog.append(Note::warning(
            Tr::tr("No model call came from the program. It may have failed first, take its server from a "
                   "setting of its own, or use another API than OpenAI's or Anthropic's. Reins points it "
                   "here with OPENAI_BASE_URL and ANTHROPIC_BASE_URL.")));
}

} // namespace reins
