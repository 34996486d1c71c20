#include "engine/program/ProgramLog.h"

#include "chat/Profile.h"
#include "engine/Engine.h"
#include "engine/program/ProgramPlan.h"
#include "engine/program/StoredReplies.h"
#include "engine/rewind/SnapshotBatch.h"
#include "llm/Protocol.h"
#include "llm/TokenCounter.h"
#include "projection/RequestIndex.h"
#include "recorder/CallReading.h"
#include "recorder/Forwarding.h"
#include "util/Tr.h"
#include "workspace/GitRefs.h"

#include <QJsonDocument>

namespace reins {

/// Codex lists its tools among its messages.
static bool offersTools(const ChatRequest &request)
{
    return !request.tools.isEmpty()
           || std::ranges::find(request.messages, QString(role::other), &Message::role)
                  != request.messages.end();
}

ProgramLog::ProgramLog(RunContext &run, SecretGuard &secrets)
    : m_run(run)
    , m_secrets(secrets)
    , m_scanner(run.plan.workspace.root(), {}, run.plan.options.lineage.borrowed)
{
}

void ProgramLog::fail(const QString &problem)
{
    if (!m_problem.isEmpty())
        return;
    m_problem = problem;
    emit m_run.engine.recordingFailed(m_run.log.id(), problem);
}

void ProgramLog::write(const std::function<void()> &work)
{
    try {
        if (m_problem.isEmpty())
            work();
    } catch (const StorageError &error) {
        fail(error.message);
    }
}

void ProgramLog::append(const EventPayload &payload, const EffectKey &effect, const QJsonObject &detail)
{
    const Event event(payload, effect);
    write([&] {
        m_run.log.append(Event::fromJson(event.type(), m_secrets.hide(event.toJson())).payload(), effect,
                         detail);
    });
}

Task<> ProgramLog::learnSecrets(QStringList keys)
{
    m_secrets.addKeys(keys);
    try {
        co_await m_secrets.update(true);
    } catch (const StorageError &error) {
        fail(error.message);
    }
}

Task<> ProgramLog::begin()
{
    co_await learnSecrets({});
    co_await snapshot(false);
    const QMap<QString, QString> refs =
        co_await inWorker(std::bind_front(refsOf, m_run.plan.workspace.root()));
    QJsonObject head;
    for (const QString &name : {QString("HEAD"), refs.value("HEAD").section(u' ', 1)}) {
        if (refs.contains(name))
            head.insert(name, refs.value(name));
    }
    if (!head.isEmpty())
        write([&] { m_run.append(ValueEvent{head}, RunState::gitHeadEffect()); });
}

Task<> ProgramLog::snapshot(bool isPrograms)
{
    const Authorship author{.by = isPrograms ? ChangedBy::Agent : ChangedBy::User,
                            .isUnknown = !isPrograms && m_stepHasRequest,
                            .effect = m_lastEffect};
    try {
        if (m_problem.isEmpty())
            co_await takeWholeSnapshot(m_run.log, m_scanner, author);
    } catch (const StorageError &error) {
        fail(error.message);
    }
    m_run.plan.workspace.setFindings(m_scanner.findings());
}

void ProgramLog::addCommand(const ToolCall &call, const std::optional<QString> &result)
{
    const QJsonDocument args = QJsonDocument::fromJson(call.arguments.toUtf8());
    m_lastEffect = m_effects.next("command");
    append(CommandEvent{{call.name, args.isObject() ? args.object() : QJsonObject{{"input", call.arguments}}},
                        CommandClass::External},
           m_lastEffect);
    if (result)
        append(ResultEvent{.name = call.name, .result = {.output = *result}, .ms = m_sinceReply.elapsed()},
               m_lastEffect);
}

Task<ProgramCall> ProgramLog::beginCall(ProgramCall call)
{
    Completion<bool> done;
    const auto giveWay = qScopeGuard([&done] { done.complete(true); });
    if (const QFuture<bool> earlier = std::exchange(m_turn, done.future()); !earlier.isFinished())
        co_await earlier;
    if (!m_problem.isEmpty())
        co_return call;

    const Conversations::Turn turn = m_conversations.add(call.request);
    co_await learnSecrets(call.keys);
    noteLastWords();
    for (const auto &[answered, result] : turn.results)
        addCommand(answered, result);
    co_await snapshot(!m_awaitsUser);
    m_awaitsUser = m_awaitsUser && !offersTools(call.request);
    write([&] { writeRequest(call, turn); });
    if (!call.readingProblem.isEmpty())
        append(Note::warning(
                   Tr::tr("This request was passed on, but could not be read. %1").arg(call.readingProblem)),
               effectOfCall());
    co_return call;
}

QString ProgramLog::encodingOf(const ChatRequest &request) const
{
    return m_run.plan.modelInfo(request.model).encoding;
}

RequestEvent ProgramLog::described(const ChatRequest &request) const
{
    return {request.purpose, request.model, request.tokens(), countsExactly(encodingOf(request))};
}

/// Forks and further tries go there, with the key that the user keeps for it.
void ProgramLog::noteServer(const ProgramCall &call)
{
    RunOptions options = m_run.options();
    options.model = call.request.model;
    options.baseUrl = call.baseUrl;
    options.api = call.request.dialect.api;
    if (options.api == Api::Messages && profileOf(options.endpoint({})).name.isEmpty())
        options.profile = "anthropic";
    if (options.api != Api::Messages || call.keys.contains(qEnvironmentVariable("ANTHROPIC_API_KEY")))
        options.keyServer = serverOrigin(call.baseUrl);
    m_run.log.changeOptions(options);
}

void ProgramLog::writeRequest(ProgramCall &call, const Conversations::Turn &turn)
{
    RunLog &log = m_run.log;
    closeStep();
    log.setStep(m_run.log.record().finishedSteps + 1);
    m_effects = {};
    m_lastEffect = effectOfCall();
    m_stepHasRequest = true;
    if (m_run.options().model.isEmpty())
        noteServer(call);
    if (!turn.message.isEmpty())
        append(MessageEvent{turn.message});
    call.step = log.step();
    call.conversation = turn.conversation;
    call.request = labelledAndCounted(call.request, encodingOf(call.request));
    call.request.purpose = purposeOfConversation(turn.conversation);
    log.appendRequest(described(call.request), effectOfCall(), call.request, call.body);
    m_run.log.setStatus(RunStatus::Running);
}

void ProgramLog::noteEdit(const ProgramCall &call, const ChatRequest &sent, bool isLasting)
{
    const ChatRequest counted = labelledAndCounted(sent, encodingOf(sent));
    inStepOf(call, [&] {
        write([&] {
            m_run.log.appendRequest(RequestEditedEvent{described(counted), isLasting}, effectOfCall(),
                                    counted);
        });
    });
}

void ProgramLog::noteReply(const ProgramCall &call, const Result<ReplyEvent> &reply,
                           const RelayedReply &bytes)
{
    noteLastWords();
    inStepOf(call, [&] {
        append(reply ? EventPayload(*reply) : Note::warning(reply.error()), effectOfCall(),
               storedReply(withoutKeys(bytes, call.keys)));
    });
}

void ProgramLog::endCall(const ProgramCall &call, const Result<ReplyEvent> &reply)
{
    m_sinceReply.start();
    if (!reply)
        return;
    noteLastWords();
    m_conversations.noteCalls(call.conversation, reply->reply.calls);
    // Nobody else works in a sandboxed program's folder.
    m_awaitsUser = m_run.plan.program->place != ProgramPlace::Sandbox && !m_conversations.hasUnanswered()
                   && (m_awaitsUser || offersTools(call.request));
    m_lastWords = reply->reply.text.trimmed();
    if (!reply->reply.calls.isEmpty() || call.step != m_run.step())
        inStepOf(call, [this] { noteLastWords(); });
}

void ProgramLog::noteLastWords()
{
    if (!m_lastWords.isEmpty())
        append(Note::thoughts({.text = std::exchange(m_lastWords, {})}), m_effects.next("note-thoughts"));
}

void ProgramLog::closeStep()
{
    if (std::exchange(m_stepHasRequest, false))
        m_run.log.append(CheckpointEvent{.readThrough = std::numeric_limits<int>::max()});
}

Task<QString> ProgramLog::end(bool hasSucceeded)
{
    co_await learnSecrets({});
    if (!hasSucceeded)
        noteLastWords();
    for (const ToolCall &call : m_conversations.takeUnanswered())
        addCommand(call, std::nullopt);
    // A program that exits with its answer may well have saved it, and has left the user no time.
    constexpr qint64 promptExitMs = 5000;
    co_await snapshot(!m_awaitsUser || !m_sinceReply.hasExpired(promptExitMs));
    write([this] { closeStep(); });
    co_return m_secrets.hide(std::exchange(m_lastWords, {}));
}

} // namespace reins
