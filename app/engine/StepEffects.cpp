#include "engine/StepEffects.h"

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

Task<ChatReply> StepEffects::ask(ChatRequest request)
{
    const QString effect = nextKey(request.purpose);
    return m_step.modelGate.pass(effect, std::move(request));
}

Task<CommandOutcome> StepEffects::run(CommandCall call)
{
    const QString effect = nextKey("command");
    StepEffects inner(m_step, effect + '/');
    co_return co_await m_step.commandGate.pass(effect, call, inner);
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
    QJsonObject value{{"now", now.toOffsetFromUtc(now.offsetFromUtc()).toString(Qt::ISODate)},
                      {"steps_left", m_run.options().maxSteps - step() + 1},
                      {"read_through", newestInput}};
    if (m_run.options().budget > 0)
        value["budget_left"] = m_run.options().budget - record.cost;
    m_run.append(EventType::Value, effect, {{"value", value}});
    return value;
}

Situation StepEffects::situation()
{
    const QJsonObject value = readSituation(nextKey("situation"));
    Situation situation{.now = QDateTime::fromString(value["now"].toString(), Qt::ISODate),
                        .stepsLeft = value["steps_left"].toInt(),
                        .interrupted = m_run.log.record().interrupted};
    if (value.contains("budget_left"))
        situation.budgetLeft = value["budget_left"].toDouble();

    const qint64 readBefore = std::exchange(m_step.readThrough, value["read_through"].toInteger());
    for (const Event &input : m_run.log.record().inbox) {
        if (input.seq <= readBefore || input.seq > m_step.readThrough)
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
    throw Halt(RunStatus::Paused, cause, reason);
}

int StepEffects::countTokens(const QString &text) const
{
    return reins::countTokens(m_step.model.encoding, text);
}

} // namespace reins
