#include "strategies/Conversation.h"

#include "core/Json.h"
#include "core/Shorten.h"
#include "core/Tr.h"

namespace reins {

/// Long histories cost much and help little, so they are capped unless the user sets a window.
constexpr int usualHistoryCap = 32'000;
constexpr int longestReply = 16'384;
constexpr int longestResult = 8'000;
/// With less room than this, not even one step can be remembered.
constexpr int leastHistory = 120;
constexpr int overflowsAllowed = 4;

Conversation::Conversation(Effects &effects, AgentState &state)
    : m_effects(effects)
    , m_state(state)
{
}

static QString windowOwner(const ModelInfo &model)
{
    return model.name + ' ' + QString::number(model.contextWindow);
}

int Conversation::serverWindow() const
{
    const QJsonValue learnt = m_state.values.value("window");
    const ModelInfo &model = m_effects.model();
    return learnt["of"].toString() == windowOwner(model) ? learnt["tokens"].toInt() : model.contextWindow;
}

int Conversation::window() const
{
    const ModelInfo &model = m_effects.model();
    const double margin = model.encoding.isEmpty() ? 0.95 : 0.99;
    return static_cast<int>(serverWindow() * margin / model.tokenScale);
}

int Conversation::replyRoom() const
{
    const int modelLimit = m_effects.model().maxOutput > 0 ? m_effects.model().maxOutput : longestReply;
    return std::min({serverWindow() / 4, longestReply, modelLimit});
}

int Conversation::historyRoom(const QList<Message> &extra) const
{
    const ChatRequest frame{.messages =
                                QList{Message(role::system, m_system), Message(role::user, {opening()}),
                                      Message(role::user, m_closing)}
                                + extra};
    const int room = window() - static_cast<int>(replyRoom() / m_effects.model().tokenScale) - frame.tokens();
    return m_effects.options().contextWindow > 0 ? room : std::min(room, usualHistoryCap);
}

void Conversation::setFrame(QList<Section> system, QList<Section> closing)
{
    m_system = std::move(system);
    m_closing = std::move(closing);
}

QString Conversation::stepLabel(const QString &label) const
{
    return label + ", step " + QString::number(m_effects.step());
}

void Conversation::hear(const Situation &situation)
{
    for (const CommandOutcome &outcome : situation.interrupted) {
        const QString args = shortenToTokens(m_effects, toDisplayText(outcome.call.args), 200);
        tell("interruption", "history/interrupted", {{"command", outcome.call.name}, {"args", args}});
        addOutcome(outcome);
    }
    if (situation.agent)
        tell("new goals", "history/goals-changed");
    for (const QString &message : situation.messages)
        tell("user's message", "history/message", {{"text", message}});
}

void Conversation::addReply(const QString &label, const QString &text)
{
    appendMerged(m_state.history, Message(role::assistant, {m_effects.section(stepLabel(label), text)}));
}

void Conversation::tell(const QString &label, const QString &prompt, const Prompts::Values &values)
{
    const QString text = m_effects.prompts().render(prompt, values);
    appendMerged(m_state.history, Message(role::user, {m_effects.section(stepLabel(label), text)}));
}

void Conversation::addOutcome(const CommandOutcome &outcome)
{
    constexpr int warnAtRepeats = 3;
    const QString &command = outcome.call.name;
    const int room = std::min(historyRoom({}) / 2, longestResult);
    if (outcome.kind == CommandOutcome::Kind::Rejected) {
        const QString feedback = outcome.result.output.isEmpty() ? "(none given)" : outcome.result.output;
        tell("rejection", "history/rejected", {{"command", command}, {"feedback", feedback}});
        return;
    }
    if (outcome.edited)
        tell("edit", "history/edited",
             {{"args", shortenToTokens(m_effects, toDisplayText(outcome.call.args), room / 2)}});

    QString output =
        shortenToTokens(m_effects, outcome.result.output, room, m_effects.prompts().render("history/cut"));
    // A result must not be able to close its own frame and pass for the user.
    output.replace("</result>", "<\\/result>", Qt::CaseInsensitive);
    const QString status = outcome.result.ok ? QString("ok") : QString("failed");
    tell("result", "history/result", {{"command", command}, {"status", status}, {"output", output}});
    if (outcome.repeats >= warnAtRepeats) {
        tell("loop warning", "history/repeating", {{"count", QString::number(outcome.repeats)}});
        m_effects.note("warning", {{"text", Tr::tr("The agent is repeating itself, and has been told so.")}});
    }
}

Task<ChatReply> Conversation::ask(ChatRequest request)
{
    const QList<Message> extra = request.messages;
    for (int overflows = 1;; ++overflows) {
        const int room = historyRoom(extra);
        if (room >= leastHistory) {
            fitHistory(room);
            request.messages = compose(extra);
            request.maxTokens = replyRoom();
            ChatReply reply = co_await m_effects.ask(request);
            if (reply.finish != Finish::Overflow)
                co_return reply;
            shrinkWindow(request, reply);
        }
        if (room < leastHistory || overflows % overflowsAllowed == 0) {
            m_effects.pause(
                StopCause::Context,
                Tr::tr("The prompt does not fit a context window of %1 tokens, even with its history "
                       "cut. Shorten the goals, or use a larger window or another model.")
                    .arg(serverWindow()));
            m_state.values.remove("window");
        }
    }
}

void Conversation::fitHistory(int room)
{
    QList<Message> &history = m_state.history;
    int tokens = totalTokens(history);
    if (tokens <= room)
        return;
    // A reply and what came of it leave together, and the latest pair stays.
    while (history.size() > 2 && (tokens > room / 2 || history.constFirst().role() != role::assistant))
        tokens -= history.takeFirst().tokens();

    while (totalTokens(history) > room) {
        Message &longest = *std::ranges::max_element(history, {}, &Message::tokens);
        const int wanted =
            std::max(longest.tokens() - (totalTokens(history) - room), longest.tokens() / 2) - 8;
        const Section cut = m_effects.section(longest.sections().first().label + ", cut",
                                              shortenToTokens(m_effects, longest.content(), wanted));
        if (cut.tokens > wanted)
            break;
        longest = Message(longest.role(), {cut});
    }
}

Section Conversation::opening() const
{
    return m_effects.section("opening", m_effects.prompts().render("history/opening"));
}

QList<Message> Conversation::compose(const QList<Message> &extra) const
{
    QList<Message> messages = {Message(role::system, m_system), Message(role::user, {opening()})};
    for (const Message &message : std::as_const(m_state.history))
        appendMerged(messages, message);
    if (!m_closing.isEmpty())
        appendMerged(messages, Message(role::user, m_closing));
    for (const Message &message : extra)
        appendMerged(messages, message);
    return messages;
}

void Conversation::shrinkWindow(const ChatRequest &request, const ChatReply &refusal)
{
    // Where the server names no smaller window, our count was too low, by an amount that we cannot know.
    const int sent = static_cast<int>(request.tokens() * m_effects.model().tokenScale) + request.maxTokens;
    const bool named = refusal.serverWindow > 0 && refusal.serverWindow < serverWindow();
    const int tokens = named ? refusal.serverWindow : std::min(serverWindow(), sent) * 3 / 4;
    m_state.values["window"] = QJsonObject{{"of", windowOwner(m_effects.model())}, {"tokens", tokens}};
    m_effects.note(
        "notice",
        {{"text", Tr::tr("The server found the prompt too long. Fitting it into %1 tokens.").arg(tokens)}});
}

} // namespace reins
