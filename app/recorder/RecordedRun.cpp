#include "recorder/RecordedRun.h"

#include "engine/Engine.h"
#include "engine/rewind/SnapshotBatch.h"
#include "llm/TokenCounter.h"
#include "projection/RequestIndex.h"
#include "recorder/CallReading.h"
#include "secrets/Hiding.h"
#include "secrets/SecretSettings.h"
#include "util/Tr.h"

#include <QJsonDocument>
#include <QScopeGuard>

namespace reins {

static EffectKey effectOfCall()
{
    return EffectKey("step.0");
}

/// As in "--api-key VALUE", "TOKEN=VALUE" or a bare key. The rest of a command line is ordinary text.
static QList<Secret> secretsInArguments(const QStringList &words)
{
    QList<Secret> secrets;
    for (QString option; const QString &word : words) {
        const bool hasName = word.contains(u'=');
        const QString name = hasName ? word.section(u'=', 0, 0).section(u' ', -1) : option;
        const QString value = word.section(u'=', hasName ? 1 : 0);
        if (value.startsWith("sk-") && !value.contains(u' '))
            secrets += secretsInKey("API key", value);
        else if (namesASecret(name) && !secretsInNamedValue(name, value).isEmpty())
            secrets.append({name, value});
        option = word.startsWith(u'-') && !hasName ? word : QString();
    }
    return secrets;
}

static QString commandLineOf(QStringList words)
{
    for (QString &word : words) {
        if (word.isEmpty() || word.contains(u' '))
            word = u'"' + word + u'"';
    }
    return words.join(u' ');
}

RecordedRun::RecordedRun(Engine &engine, const RunSummary &summary, const QStringList &command)
    : m_journal(engine.dataFolder())
    , m_log(engine, m_journal, summary)
    , m_scanner(summary.workspace, {})
    , m_search(summary.workspace)
    , m_keys(secretsInEnvironment() + secretsInArguments(command))
    , m_redactor(redactorOf(m_keys))
    , m_models(ModelTable::load(engine.dataFolder()).value_or(ModelTable()))
{
    learnSecrets({});
    RunOptions options{.strategy = summary.strategy,
                       .task = m_redactor.text(commandLineOf(command)),
                       .workspace = summary.workspace};
    options.sandbox.enabled = false;
    options.approval.mode = ApprovalMode::All;
    m_log.writer().append(RunEvent{shareOptions(options)});
    m_log.setStatus(RunStatus::Running);
    snapshot(false);
}

void RecordedRun::append(const EventPayload &payload, const EffectKey &effect)
{
    const Event event(payload, effect);
    m_log.writer().append(Event::fromJson(event.type(), m_redactor.object(event.toJson())).payload(), effect);
}

void RecordedRun::learnSecrets(const QStringList &keys)
{
    bool isNews = m_search.update();
    for (const QString &key : keys) {
        for (const Secret &secret : secretsInKey("API key", key)) {
            if (!m_keys.contains(secret)) {
                m_keys.append(secret);
                isNews = true;
            }
        }
    }
    if (isNews)
        m_redactor = redactorOf(allOf(m_search.found()) + m_keys);
}

void RecordedRun::snapshot(bool isPrograms)
{
    Authorship author{.by = isPrograms ? ChangedBy::Agent : ChangedBy::User,
                      .isUnknown = !isPrograms && m_stepHasRequest,
                      .effect = m_lastEffect};
    const Result<QList<FolderMove>> moves = m_scanner.scanAllForMoves();
    if (!moves)
        throw StorageError(Tr::tr("The workspace has gone or cannot be read."));
    for (author.moves = *moves; m_scanner.hasQueued() || !author.moves.isEmpty(); author.moves.clear()) {
        const Result<SnapshotBatch> batch = readBatch(m_scanner, m_journal.folder(), author.by);
        if (!batch)
            throw StorageError(batch.error());
        recordBatch(m_log, batch->changes, author);
    }
}

void RecordedRun::addCommand(const ToolCall &call, const std::optional<QString> &result)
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

/// A program goes on as soon as it has read a reply, which may be before the server has closed the response.
void RecordedRun::endCallsThatAreWhole()
{
    for (const qint64 id : m_open.keys()) {
        if (const RelayedReply reply = m_open[id].pipe->soFar();
            readRelayedReply(m_open[id].request, reply, {}))
            endCall(id, reply);
    }
}

void RecordedRun::beginCall(const ProgramCall &call, const std::function<void()> &filesSeen)
{
    endCallsThatAreWhole();
    const Result<ChatRequest> read = protocolOf(call.api).readRequest(call.body);
    const ChatRequest request = read.value_or(ChatRequest{.dialect = {.api = call.api}});
    const Conversations::Turn turn = m_conversations.add(request);
    learnSecrets(call.keys);
    noteLastWords();
    for (const auto &[answered, result] : turn.results)
        addCommand(answered, result);
    snapshot(!m_awaitsUser);
    filesSeen();
    m_awaitsUser = m_awaitsUser && request.tools.isEmpty();
    writeRequest(call, request, turn);
    if (!read)
        append(
            Note::warning(Tr::tr("This request was passed on, but could not be read. %1").arg(read.error())),
            effectOfCall());
}

void RecordedRun::writeRequest(const ProgramCall &call, ChatRequest request, const Conversations::Turn &turn)
{
    closeStep();
    m_log.writer().setStep(m_log.record().finishedSteps + 1);
    m_effects = {};
    m_lastEffect = effectOfCall();
    m_stepHasRequest = true;
    const ModelInfo model = m_models.find(request.model, {.baseUrl = call.baseUrl});
    if (RunOptions options = m_log.record().options; options.model.isEmpty()) {
        options.model = request.model;
        options.baseUrl = call.baseUrl;
        options.api = call.api;
        m_log.changeOptions(options);
    }
    if (!turn.message.isEmpty())
        append(MessageEvent{turn.message});
    request = labelledAndCounted(std::move(request), model.encoding);
    request.purpose = purposeOfConversation(turn.conversation);
    m_log.writer().appendRequest(
        RequestEvent{request.purpose, request.model, request.tokens(), countsExactly(model.encoding)},
        effectOfCall(), request, call.body);
    m_open.insert(call.id, {call.pipe, request, model, turn.conversation, m_log.writer().step()});
    m_log.setStatus(RunStatus::Running);
}

void RecordedRun::endCall(qint64 id, const RelayedReply &reply)
{
    if (!m_open.contains(id))
        return;
    const OpenCall call = m_open.take(id);
    noteLastWords();
    // Later calls may have begun meanwhile.
    const int latestStep = m_log.writer().step();
    m_log.writer().setStep(call.step);
    const auto restore = qScopeGuard([&] { m_log.writer().setStep(latestStep); });
    m_sinceReply.start();
    const Result<ReplyEvent> read = readRelayedReply(call.request, reply, call.model);
    if (!read) {
        append(Note::warning(read.error()), effectOfCall());
        return;
    }
    append(*read, effectOfCall());
    m_conversations.noteCalls(call.conversation, read->reply.calls);
    m_awaitsUser = !m_conversations.hasUnanswered() && (m_awaitsUser || !call.request.tools.isEmpty());
    m_lastWords = read->reply.text.trimmed();
    if (!read->reply.calls.isEmpty() || call.step != latestStep)
        noteLastWords();
}

void RecordedRun::noteLastWords()
{
    if (!m_lastWords.isEmpty())
        append(Note::thoughts({.text = std::exchange(m_lastWords, {})}), m_effects.next("note-thoughts"));
}

void RecordedRun::closeStep()
{
    if (std::exchange(m_stepHasRequest, false))
        m_log.writer().append(CheckpointEvent{.readThrough = std::numeric_limits<int>::max()});
}

void RecordedRun::end(const QString &reason)
{
    learnSecrets({});
    if (!reason.isEmpty())
        noteLastWords();
    for (const ToolCall &call : m_conversations.takeUnanswered())
        addCommand(call, std::nullopt);
    snapshot(!m_awaitsUser);
    EndEvent end{.status = reason.isEmpty() ? RunStatus::Finished : RunStatus::Failed, .reason = reason};
    if (reason.isEmpty())
        end.answer = m_redactor.text(std::exchange(m_lastWords, {}));
    closeStep();
    const RunState &record = m_log.record();
    end.steps = record.finishedSteps;
    end.tokens = record.spent.tokens();
    end.cost = record.spent.knownCost();
    m_log.setStatus(end.status);
    m_log.writer().appendSynced(end);
}

} // namespace reins
