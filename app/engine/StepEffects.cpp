#include "engine/StepEffects.h"

#include "core/Json.h"
#include "engine/GapsInWork.h"
#include "journal/PromptLibrary.h"
#include "llm/TokenCounter.h"

namespace reins {

StepEffects::StepEffects(StepContext &step, QString prefix)
    : m_step(step)
    , m_run(step.run)
    , m_prefix(std::move(prefix))
{
}

QString StepEffects::nextKey(const QString &kind)
{
    return m_prefix + kind + '.' + QString::number(m_counts[kind]++);
}

/// Tells the effects that run beside one that it has halted.
template <typename T>
static Task<T> sharingHalt(RunControl &control, Task<T> effect)
{
    try {
        co_return co_await effect;
    } catch (const Halt &halt) {
        control.halt(halt);
        throw;
    }
}

Task<ChatReply> StepEffects::ask(ChatRequest request)
{
    const QString effect = nextKey(request.purpose);
    return sharingHalt(m_run.control, m_step.modelGate.pass(effect, std::move(request)));
}

Task<CommandOutcome> StepEffects::propose(QString effect, CommandCall call, bool own)
{
    StepEffects inner(m_step, effect + '/');
    co_return co_await sharingHalt(m_run.control, m_step.commandGate.pass(effect, call, own, inner));
}

Task<CommandOutcome> StepEffects::run(CommandCall call)
{
    // Inside a command, no model chose the call.
    return propose(nextKey("command"), std::move(call), m_prefix.contains('/'));
}

Task<CommandOutcome> StepEffects::runOwn(CommandCall call)
{
    return propose(nextKey("command"), std::move(call), true);
}

Task<CommandResult> StepEffects::check()
{
    if (options().check.trimmed().isEmpty())
        co_return CommandResult();
    // A check that Stop broke off has decided nothing, so it runs again on resume.
    CommandOutcome outcome;
    do {
        outcome = co_await propose(nextKey("check"), {"run_check", {{"command", options().check}}}, true);
    } while (outcome.result.data.contains("stopped"));
    co_return resultOfCheck(outcome);
}

CommandResult resultOfCheck(const CommandOutcome &outcome)
{
    return outcome.kind == CommandOutcome::Kind::Ran
               ? outcome.result
               : CommandResult::failed("The user did not let the check run.");
}

Task<QStringList> StepEffects::undoChanges(int firstStep)
{
    const QString effect = nextKey("undo");
    if (!m_run.recorded(effect).find(EventType::Value)) {
        const QStringList paths = co_await m_step.snapshots.undoChanges(effect, firstStep);
        m_run.append(EventType::Value, effect, {{"value", QJsonArray::fromStringList(paths)}});
    }
    co_return toStringList(m_run.recorded(effect).find(EventType::Value)->data["value"]);
}

static Consultation::Choice chosenOf(const Consultation &consultation, const Decision &decision)
{
    const QList<Consultation::Choice> &choices = consultation.choices;
    auto chosen = std::ranges::find(choices, decision.choice, &Consultation::Choice::id);
    if (chosen == choices.end() && !decision.text.isEmpty())
        chosen = std::ranges::find(choices, true, &Consultation::Choice::takesText);
    return chosen == choices.end() ? choices.first() : *chosen;
}

Task<Advice> StepEffects::consult(Consultation consultation)
{
    const QString effect = nextKey(consultation.topic + "-choice");
    if (!m_run.recorded(effect).find(EventType::Answer)) {
        if (consultation.automatic)
            co_return Advice{.choice = consultation.choices.first().id, .subject = consultation.subject};
        const Decision decision = co_await m_run.hold({.kind = Hold::Kind::Question,
                                                       .effect = effect,
                                                       .question = consultation.question,
                                                       .consultation = consultation});
        const Consultation::Choice chosen = chosenOf(consultation, decision);
        QJsonObject answer{{"question", consultation.question},
                           {"topic", consultation.topic},
                           {"choice", chosen.id},
                           {"label", chosen.label},
                           {"text", decision.text}};
        if (decision.subject && *decision.subject != consultation.subject)
            answer["subject"] = *decision.subject;
        m_run.append(EventType::Answer, effect, answer);
    }
    const QJsonObject answer = m_run.recorded(effect).find(EventType::Answer)->data;
    co_return Advice{answer["choice"].toString(), answer["text"].toString(),
                     answer["subject"].toObject(consultation.subject)};
}

std::optional<Lessons> StepEffects::findLessons(const QString &goal)
{
    const QString effect = nextKey("lessons");
    std::optional<QJsonValue> value = m_run.standingValue(effect);
    if (!value) {
        const std::optional<Lessons> found =
            options().isolated ? std::nullopt : PromptLibrary(m_run.log.journal()).closestTo(goal);
        value = found ? QJsonValue(found->toJson()) : QJsonValue();
        m_run.append(EventType::Value, effect, {{"value", *value}});
    }
    return value->isObject() ? std::optional(Lessons::fromJson(value->toObject())) : std::nullopt;
}

void StepEffects::keepLessons(const Lessons &lessons)
{
    if (!options().isolated)
        PromptLibrary(m_run.log.journal()).keep(lessons);
}

Effects &StepEffects::branch(const QString &name)
{
    std::unique_ptr<StepEffects> &branch = m_branches[name];
    if (!branch)
        branch = std::make_unique<StepEffects>(m_step, m_prefix + name + ':');
    return *branch;
}

ModelInfo StepEffects::modelFor(const QString &purpose) const
{
    const QString name = options().modelFor(purpose);
    return name == options().model ? m_step.model : m_run.plan.modelInfo(name);
}

Task<std::optional<QString>> StepEffects::askUser(QString question)
{
    const QString effect = nextKey("question");
    if (!m_run.recorded(effect).find(EventType::Answer)) {
        const Decision decision =
            co_await m_run.hold({.kind = Hold::Kind::Question, .effect = effect, .question = question});
        QJsonObject answer{{"question", question}};
        if (decision.verdict != Decision::Verdict::Nobody)
            answer["text"] = decision.text;
        m_run.append(EventType::Answer, effect, answer);
    }
    const QJsonValue text = m_run.recorded(effect).find(EventType::Answer)->data["text"];
    co_return text.isString() ? std::optional(text.toString()) : std::nullopt;
}

Task<AgentProfile> StepEffects::confirmAgent(AgentProfile draft)
{
    const QString effect = nextKey("agent");
    if (m_run.options().approval.mode == ApprovalMode::Ask) {
        const Decision decision =
            co_await m_run.hold({.kind = Hold::Kind::Agent, .effect = effect, .agent = draft});
        draft = decision.agent.value_or(draft);
    }
    m_run.log.changeAgent(draft, effect);
    co_return draft;
}

QJsonObject StepEffects::readSituation(const QString &effect)
{
    const RunRecord &record = m_run.log.record();
    const qint64 newestInput = record.inbox.isEmpty() ? 0 : record.inbox.last().seq;
    if (const std::optional<QJsonValue> recorded = m_run.standingValue(effect))
        return recorded->toObject();
    const QDateTime now = QDateTime::currentDateTime();
    QJsonObject value{
        {"now", now.toOffsetFromUtc(now.offsetFromUtc()).toString(Qt::ISODate)},
        {"steps_left", std::min<qint64>(m_run.options().lastStep(record.stepsBeforeMessage) - step() + 1,
                                        std::numeric_limits<int>::max())},
        {"read_through", newestInput}};
    if (m_run.options().budget > 0)
        value["budget_left"] = m_run.options().budget - record.cost;
    if (m_step.model.server.servesSmallModels) {
        value["looping"] = record.calls.nextCommand();
        value["gaps"] = QJsonArray::fromStringList(gapsInWork(m_run));
        value["changed_files"] = QJsonArray::fromStringList(record.changedFiles);
    }
    m_run.append(EventType::Value, effect, {{"value", value}});
    return value;
}

Situation StepEffects::situation()
{
    const QJsonObject value = readSituation(nextKey("situation"));
    return situationFrom(value, m_run.log.record(), m_step.readThrough);
}

Situation situationFrom(const QJsonObject &value, const RunRecord &record, qint64 &readThrough)
{
    Situation situation{.now = QDateTime::fromString(value["now"].toString(), Qt::ISODate),
                        .stepsLeft = value["steps_left"].toInt(),
                        .interrupted = record.interrupted,
                        .failedCheck = record.failedCheck,
                        .changedFiles = toStringList(value["changed_files"]),
                        .gaps = toStringList(value["gaps"]),
                        .loopingCommand = value["looping"].toString()};
    if (value.contains("budget_left"))
        situation.budgetLeft = value["budget_left"].toDouble();

    const qint64 readBefore = std::exchange(readThrough, value["read_through"].toInteger());
    for (const Event &input : record.inbox) {
        if (input.seq <= readBefore || input.seq > readThrough)
            continue;
        if (input.type == EventType::Message)
            situation.messages.append(input.data["text"].toString());
        else
            situation.agent = AgentProfile::fromJson(input.data);
    }
    return situation;
}

void StepEffects::remember(const Memory &memory)
{
    m_step.recall.remember(nextKey(nameOf(memory.kind) + "-memory"), memory);
}

Task<QList<Memory>> StepEffects::recall(RecallQuery query)
{
    return m_step.recall.recall(nextKey("recall"), std::move(query));
}

void StepEffects::note(const QString &kind, const QJsonObject &fields)
{
    const QString effect = nextKey("note-" + kind);
    if (m_run.recorded(effect).find(EventType::Note))
        return;
    QJsonObject data = fields;
    data["kind"] = kind;
    m_run.append(EventType::Note, effect, data);
}

void StepEffects::pause(StopCause cause, const QString &reason)
{
    const QString effect = nextKey("pause");
    if (m_run.recorded(effect).find(EventType::Value))
        return;
    m_run.append(EventType::Value, effect, {{"value", nameOf(cause)}});
    throw Halt(cause == StopCause::Unachieved ? RunStatus::Failed : RunStatus::Paused, cause, reason);
}

int StepEffects::countTokens(const QString &text) const
{
    return reins::countTokens(m_step.model.encoding, text);
}

} // namespace reins
