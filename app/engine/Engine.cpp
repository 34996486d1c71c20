#include "engine/Engine.h"

#include "engine/EngineThread.h"
#include "engine/fork/Fork.h"
#include "engine/fork/ForkFiles.h"
#include "engine/requests/SetupCalls.h"
#include "engine/requests/TryAgain.h"
#include "engine/run/Attaching.h"
#include "journal/Housekeeping.h"
#include "journal/OwnJournal.h"
#include "journal/PromptLibrary.h"
#include "llm/ServerProbe.h"
#include "sandbox/Sandbox.h"
#include "util/Tr.h"

#include <QDir>

namespace reins {

/// Calls a function on the engine's thread, and gives its Result.
template <typename Function>
static auto callOn(EngineThread *host, const Function &function)
{
    auto done = std::make_shared<Completion<std::invoke_result_t<Function>>>();
    QMetaObject::invokeMethod(host, [done, function] {
        try {
            done->complete(function());
        } catch (const StorageError &error) {
            done->complete(failure(error.message));
        }
    });
    return done->future();
}

template <typename T>
static Task<> deliver(Task<T> task, std::shared_ptr<Completion<T>> done)
{
    done->complete(co_await task);
}

/// Starts a task on the engine's thread, and gives its value.
template <typename Function>
static auto startOn(EngineThread *host, const Function &function)
{
    auto done = std::make_shared<Completion<typename std::invoke_result_t<Function>::value_type>>();
    QMetaObject::invokeMethod(host,
                              [host, done, function] { host->keepAliveFor(deliver(function(), done)); });
    return done->future();
}

static void controlOn(EngineThread *host, const QString &run, const std::function<void(RunControl &)> &action)
{
    QMetaObject::invokeMethod(host, [host, run, action] {
        if (ActiveRun *running = host->running(run))
            action(running->control());
    });
}

static QFuture<Result<>> writeOn(EngineThread *host, const QString &run,
                                 const std::function<void(RunLog &)> &change)
{
    return callOn(host, [=] { return host->write(run, change); });
}

Engine::Engine(const QString &dataFolder, QObject *parent)
    : QObject(parent)
    , m_dataFolder(QDir(dataFolder).absolutePath())
    , m_host(new EngineThread(*this))
{
    m_host->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, m_host, &QObject::deleteLater);
    m_thread.setObjectName("engine");
    m_thread.start();
}

Engine::~Engine()
{
    QMetaObject::invokeMethod(m_host, &EngineThread::shutDown);
    m_thread.wait();
}

std::stop_token Engine::shutdownToken() const
{
    return m_host->stopToken();
}

static Task<> workWithJournal(Engine &engine, std::function<void(Journal &)> work,
                              std::function<void(const Result<> &)> ended)
{
    const auto run = [work](Journal &journal) {
        work(journal);
        return Result<>();
    };
    const UpgradeProgress progress = [&engine](int percent) { emit engine.upgrading(percent); };
    ended(co_await withOwnJournal(engine.dataFolder(), run, progress));
}

void Engine::startInBackground(const std::function<void(Journal &)> &work,
                               const std::function<void(const Result<> &)> &ended)
{
    QMetaObject::invokeMethod(m_host,
                              [=, this] { m_host->keepAliveFor(workWithJournal(*this, work, ended)); });
}

QFuture<Result<QString>> Engine::start(const RunOptions &options, const Secrets &secrets)
{
    return callOn(m_host, [=, this] { return m_host->start(options, secrets); });
}

QFuture<Result<>> Engine::resume(const QString &run, const RunOptions &options, const Secrets &secrets)
{
    return callOn(m_host, [=, this] { return m_host->resume(run, options, secrets); });
}

QFuture<Result<QString>> Engine::startFork(const ForkRequest &request, const Secrets &secrets)
{
    const auto done = std::make_shared<Completion<Result<QString>>>();
    QMetaObject::invokeMethod(m_host, [=, this] {
        m_host->keepAliveFor(launchFork(*m_host, m_dataFolder, request, secrets, done));
    });
    return done->future();
}

QFuture<Result<QString>> Engine::record(const RunOptions &options, ProgramPlace place, bool isWatched)
{
    return callOn(m_host, [=, this] { return m_host->record(options, place, isWatched); });
}

QFuture<Result<>> Engine::trustProgram(const QString &run)
{
    return writeOn(m_host, run, [](RunLog &log) {
        RunOptions options = log.record().options;
        options.program.isTrusted = true;
        log.changeOptions(options);
    });
}

void Engine::pause(const QString &run)
{
    controlOn(m_host, run, &RunControl::pause);
}

void Engine::stop(const QString &run)
{
    controlOn(m_host, run, &RunControl::stop);
}

void Engine::decide(const QString &run, qint64 hold, const Decision &decision)
{
    controlOn(m_host, run, [=](RunControl &control) { control.decide(hold, decision); });
}

static Task<Result<>> sendWithAttachments(EngineThread *host, QString run, QString text,
                                          QList<Attachment> attachments)
{
    try {
        const Result<RunSummary> summary = host->findRun(run);
        if (!summary)
            co_return failure(summary.error());
        const Result<MessageEvent> message = co_await inWorker(std::bind_front(
            messageWithAttachments, text, attachments, summary->workspace, host->stopToken()));
        if (!message)
            co_return failure(message.error());
        co_return host->write(run, [&message](RunLog &log) { log.addMessage(*message); });
    } catch (const StorageError &error) {
        co_return failure(error.message);
    }
}

QFuture<Result<>> Engine::sendMessage(const QString &run, const QString &text,
                                      const QList<Attachment> &attachments)
{
    if (attachments.isEmpty())
        return writeOn(m_host, run, [=](RunLog &log) { log.addMessage({text}); });
    return startOn(m_host, [=, this] { return sendWithAttachments(m_host, run, text, attachments); });
}

QFuture<Result<>> Engine::changeAgent(const QString &run, const AgentProfile &agent)
{
    return writeOn(m_host, run, [=](RunLog &log) { log.changeAgent(agent); });
}

QFuture<Result<>> Engine::setHoldPrompts(const QString &run, bool hold)
{
    return writeOn(m_host, run, [=](RunLog &log) {
        RunOptions options = log.record().options;
        options.holdPrompts = hold;
        log.changeOptions(options);
    });
}

QFuture<Result<>> Engine::setBreakpoints(const QString &run, const QList<Breakpoint> &breakpoints)
{
    return writeOn(m_host, run, [=](RunLog &log) {
        RunOptions options = log.record().options;
        options.breakpoints = breakpoints;
        log.changeOptions(options);
    });
}

QFuture<Result<>> Engine::dropLastingEdit(const QString &run, const LastingEdit &edit)
{
    return writeOn(m_host, run, [=](RunLog &log) {
        RunOptions options = log.record().options;
        options.lastingEdits.removeAll(edit);
        log.changeOptions(options);
    });
}

QFuture<Result<>> Engine::setApprovalRules(const QString &run, const ApprovalRules &rules)
{
    return callOn(m_host, [=, this] { return m_host->setApprovalRules(run, rules); });
}

QFuture<Result<>> Engine::reveal(const QString &run, const QString &path)
{
    return writeOn(m_host, run, [=](RunLog &log) {
        RunOptions options = log.record().options;
        options.revealed.append(path);
        options.revealed.removeDuplicates();
        log.changeOptions(options);
    });
}

QFuture<Result<>> Engine::grant(const QString &run, const QStringList &hosts,
                                const QStringList &readOnlyFolders)
{
    return writeOn(m_host, run, [=](RunLog &log) {
        RunOptions options = log.record().options;
        (options.sandbox.hosts += hosts).removeDuplicates();
        (options.sandbox.readOnlyFolders += readOnlyFolders).removeDuplicates();
        log.changeOptions(options);
    });
}

void Engine::stopProcess(const QString &run, int number)
{
    QMetaObject::invokeMethod(m_host, [=, this] {
        ActiveRun *active = m_host->running(run);
        if (const std::shared_ptr<RunningJob> job =
                active ? active->plan().sandbox->processes().job(number) : nullptr) {
            const QString reason = Tr::tr("The user stopped it.");
            job->askToEnd(reason);
            workerPool()->start([job, reason] { job->end(reason, QDeadlineTimer(std::chrono::seconds(2))); });
        }
    });
}

QFuture<Result<quint16>> Engine::exposePort(const QString &run, quint16 port)
{
    const auto done = std::make_shared<Completion<Result<quint16>>>();
    QMetaObject::invokeMethod(m_host, [=, this] {
        if (ActiveRun *active = m_host->running(run))
            workerPool()->start(
                [done, port, sandbox = active->plan().sandbox] { done->complete(sandbox->expose(port)); });
        else
            done->complete(failure(Tr::tr("The run has ended, and its processes with it.")));
    });
    return done->future();
}

QFuture<Result<>> Engine::rename(const QString &run, const QString &name)
{
    return callOn(m_host, [=, this] {
        Result<> named = nameRun(m_host->journal(), run, name);
        // The news of it then keeps its place among the run's own.
        if (ActiveRun *running = m_host->running(run); named && running)
            running->log().setStatus(RunStatus::Running);
        return named;
    });
}

QFuture<Result<>> Engine::reopenWorkspace(const RunSummary &run)
{
    return inBackground([run](Journal &journal) { return reins::reopenWorkspace(journal, run); });
}

QFuture<Result<QList<RunSummary>>> Engine::runs()
{
    return callOn(m_host, [this] { return Result<QList<RunSummary>>(m_host->journal().runs()); });
}

QFuture<Result<RunSummary>> Engine::findRun(const QString &idOrPrefix)
{
    return callOn(m_host, [=, this] { return m_host->findRun(idOrPrefix); });
}

QFuture<Result<RunOptions>> Engine::options(const QString &run)
{
    return callOn(m_host, [=, this] { return Result<RunOptions>(m_host->options(run)); });
}

QFuture<Result<QList<Event>>> Engine::events(const QString &run, qint64 afterSeq)
{
    return callOn(m_host, [=, this] {
        return Result<QList<Event>>(m_host->journal().events(run, afterSeq, shownEventTypes()));
    });
}

QFuture<Result<QList<Event>>> Engine::eventPage(const QString &run, qint64 afterSeq)
{
    return callOn(m_host, [=, this] {
        return Result<QList<Event>>(
            m_host->journal().events(run, afterSeq, shownEventTypes(), eventPageSize));
    });
}

QFuture<Result<QList<Event>>> Engine::latestSteps(const QString &run)
{
    return callOn(m_host, [=, this] {
        Journal &journal = m_host->journal();
        QList<Event> events = journal.events(run, journal.lastSeq(run) - eventPageSize, shownEventTypes());
        // The first step may have begun before the page.
        events.removeIf([cut = events.value(0).step](const Event &event) { return event.step <= cut; });
        return Result<QList<Event>>(events);
    });
}

QFuture<Result<ChatRequest>> Engine::request(const QString &run, qint64 seq)
{
    return callOn(m_host, [=, this] { return Result<ChatRequest>(m_host->journal().request(run, seq)); });
}

QFuture<Result<ReplyEvent>> Engine::tryRequest(const RunOptions &options, const Secrets &secrets,
                                               const ChatRequest &request, const QString &model,
                                               const std::stop_token &stop)
{
    return startOn(m_host, [=, this] {
        return tryAgain(m_host, m_dataFolder, {options, secrets, request, model}, stop);
    });
}

QFuture<Result<QString>> Engine::sourceText(const QString &run, qint64 seq)
{
    return callOn(m_host, [=, this] { return Result<QString>(m_host->journal().sourceText(run, seq)); });
}

QFuture<Result<QByteArray>> Engine::picture(const QString &run, const QString &id)
{
    return callOn(m_host, [=, this] {
        return Result<QByteArray>(bytesOfDataUrl(m_host->journal().pictureUrl(run, id)));
    });
}

QFuture<Result<QByteArray>> Engine::fileVersion(const QString &run, qint64 seq, const QString &path)
{
    return callOn(m_host,
                  [=, this] { return Result<QByteArray>(m_host->journal().contentAt(run, seq, path)); });
}

QFuture<Result<QList<Memory>>> Engine::memories(const QString &run)
{
    return callOn(m_host, [=, this] { return Result<QList<Memory>>(m_host->memoryOf(run).all()); });
}

QFuture<Result<>> Engine::forget(const QString &run, const QList<qint64> &memories)
{
    return callOn(m_host, [=, this] {
        m_host->memoryOf(run).remove(memories);
        return Result<>();
    });
}

QFuture<Result<QList<Lessons>>> Engine::library()
{
    return callOn(m_host, [this] { return Result<QList<Lessons>>(PromptLibrary(m_host->journal()).all()); });
}

QFuture<Result<>> Engine::editLibraryEntry(const Lessons &entry)
{
    return callOn(m_host, [=, this] { return PromptLibrary(m_host->journal()).edit(entry); });
}

QFuture<Result<>> Engine::removeLibraryEntry(qint64 id)
{
    return callOn(m_host, [=, this] {
        PromptLibrary(m_host->journal()).remove(id);
        return Result<>();
    });
}

QFuture<Result<qsizetype>> Engine::addToLibrary(const QList<Lessons> &entries)
{
    return callOn(m_host,
                  [=, this] { return Result<qsizetype>(PromptLibrary(m_host->journal()).keepAll(entries)); });
}

QFuture<Result<QStringList>> Engine::listModels(const Endpoint &endpoint)
{
    return startOn(m_host, [=, this] { return m_host->client().listModels(endpoint, m_host->stopToken()); });
}

QFuture<ServerFacts> Engine::probeServer(const Endpoint &endpoint)
{
    return startOn(m_host, [=, this] { return askServerFacts(endpoint, m_host->stopToken()); });
}

QFuture<Result<>> Engine::testConnection(const Endpoint &endpoint, const QString &model)
{
    return startOn(m_host, [=, this] {
        return testModel(
            {&m_host->client(), endpoint, model, m_dataFolder, m_host->stopToken(), &m_host->localServers()});
    });
}

QFuture<Result<AgentProfile>> Engine::draftAgent(const Endpoint &endpoint, const QString &model,
                                                 const QString &task)
{
    return startOn(m_host, [=, this] {
        return draftAgentWith(
            {&m_host->client(), endpoint, model, m_dataFolder, m_host->stopToken(), &m_host->localServers()},
            task);
    });
}

} // namespace reins
