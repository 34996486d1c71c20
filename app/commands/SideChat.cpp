#include "commands/SideChat.h"

#include "chat/LenientJson.h"

namespace reins {

namespace {

constexpr int usualSideReply = 4096;
constexpr int usualSideHistory = 32'000;

Message sideMessage(const Effects &effects, const QString &role, const QString &label, const QString &text)
{
    return {role, {effects.section(label, text)}};
}

/// The newest turns that fit so many tokens, in order.
QList<Message> turnsWithin(const SideChat &chat, const Effects &effects, int tokens)
{
    QList<Message> messages;
    for (auto turn = chat.turns.crbegin(); turn != chat.turns.crend(); ++turn) {
        const Message question = sideMessage(effects, role::user, "history", turn->first);
        const Message answer = sideMessage(effects, role::assistant, "history", turn->second);
        tokens -= question.tokens() + answer.tokens();
        if (tokens < 0)
            break;
        messages.prepend(answer);
        messages.prepend(question);
    }
    return messages;
}

/// The window is in the server's tokens.
Result<ChatRequest> fittedSideRequest(const SideChat &chat, const Effects &effects, int window)
{
    const ModelInfo model = effects.modelFor(chat.purpose);
    const Message system = sideMessage(effects, role::system, "instructions", chat.instructions);
    const Message question = sideMessage(effects, role::user, "question", chat.question);
    ChatRequest request{.purpose = chat.purpose, .messages = {system, question}, .schema = chat.schema};
    const double margin = model.encoding.isEmpty() ? 0.9 : 0.99;
    const int usable = static_cast<int>(window * margin / model.tokenScale);
    const int room = usable - request.tokens();
    if (room < chat.leastReply) {
        return failure(
            QString("This is too long: it takes %1 tokens and the reply needs %2, but the model has room "
                    "for %3. %4")
                .arg(QString::number(request.tokens()), QString::number(chat.leastReply),
                     QString::number(usable), chat.advice));
    }
    if (model.maxOutput > 0 && chat.leastReply > model.maxOutput) {
        return failure(
            QString("This is too long: the reply needs %1 tokens, but the model writes at most %2. %3")
                .arg(QString::number(chat.leastReply), QString::number(model.maxOutput), chat.advice));
    }

    const int cap = effects.options().historyCap > 0 ? effects.options().historyCap : usualSideHistory;
    const int forReply = std::max(chat.leastReply, std::min(usable / 4, usualSideReply));
    const QList<Message> turns = turnsWithin(chat, effects, std::min(room - forReply, cap));
    request.messages = QList{system} + turns + QList{question};
    const int left = static_cast<int>((room - totalTokens(turns)) * model.tokenScale);
    request.maxTokens = std::min(left, std::max(usualSideReply, 2 * chat.leastReply));
    if (model.maxOutput > 0)
        request.maxTokens = std::min(request.maxTokens, model.maxOutput);
    return request;
}

QString answerWithoutReasoning(const QString &reply, const QString &question)
{
    const QStringView answer = withoutReasoning(reply);
    if (answer.isEmpty())
        return {};
    const QStringView before(reply.constData(), answer.constData());
    const QStringView reasoning = before.trimmed();
    // Code that mentions a closing tag comes back with it, and that ends no reasoning.
    const qsizetype tag = reasoning.lastIndexOf(u"</");
    if (tag >= 0 && !reasoning.startsWith('<') && question.contains(reasoning.sliced(tag)))
        return reply;
    // The first line keeps its indentation.
    const QStringView indent = before.sliced(before.lastIndexOf('\n') + 1);
    return (indent.trimmed().isEmpty() ? indent.toString() : QString()) + answer.toString();
}

SideReply readSideReply(const ChatReply &reply, const SideChat &chat, const ChatRequest &request)
{
    if (reply.finish == Finish::Filtered)
        return {.problem = "The server's content filter withheld the reply."};
    const bool cutOff = reply.finish == Finish::Length;
    const QString text = answerWithoutReasoning(reply.text, chat.question);
    if (text.isEmpty()) {
        return {.problem =
                    cutOff ? "The model reached its length limit before it began to answer. " + chat.advice
                           : QString("The model gave an empty reply.")};
    }
    return {.text = text,
            .cutOff = cutOff,
            .turnsLeftOut = chat.turns.size() - (request.messages.size() - 2) / 2};
}

} // namespace

CommandResult SideReply::toResult() const
{
    if (!problem.isEmpty())
        return CommandResult::failed(problem);
    QString output = text;
    if (cutOff)
        output += "\n[The reply was cut off here by the length limit, so it is incomplete.]";
    if (turnsLeftOut > 0)
        output += QString("\n[The oldest turns of this chat no longer fit, and were not seen: %1.]")
                      .arg(turnsLeftOut);
    return {.output = output};
}

Task<SideReply> askAside(SideChat chat, Effects &effects)
{
    constexpr int mostTries = 4;
    int window = effects.modelFor(chat.purpose).contextWindow;
    for (int tries = 0; tries < mostTries; ++tries) {
        const Result<ChatRequest> request = fittedSideRequest(chat, effects, window);
        if (!request)
            co_return SideReply{.problem = request.error()};
        const ChatReply reply = co_await effects.ask(*request);
        if (reply.finish != Finish::Overflow)
            co_return readSideReply(reply, chat, *request);
        const int sent = static_cast<int>(request->tokens() * effects.modelFor(chat.purpose).tokenScale)
                         + request->maxTokens;
        const bool named = reply.serverWindow > 0 && reply.serverWindow < window;
        window = named ? reply.serverWindow : std::min(window, sent) * 2 / 3;
    }
    co_return SideReply{.problem = "The server refuses this as too long. " + chat.advice};
}

} // namespace reins
