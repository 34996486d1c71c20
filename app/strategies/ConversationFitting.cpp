// How a conversation is fitted into the model's window.

#include "strategies/Conversation.h"
#include "strategies/Summary.h"
#include "strategies/Trimming.h"
#include "strategies/UserWords.h"
#include "util/Tr.h"

namespace reins {

/// Long histories cost much and help little, so they are capped unless the user sets a cap.
constexpr int usualHistoryCap = 200'000;
constexpr int longestReply = 16'384;
/// With less room than this, not even one step can be remembered.
constexpr int leastHistory = 120;

static QString windowOwner(const ModelInfo &model)
{
    return model.name + ' ' + QString::number(model.contextWindow);
}

int Conversation::window() const
{
    const QJsonValue learnt = m_state.values.value("window");
    const ModelInfo &model = m_effects.model();
    return learnt["of"].toString() == windowOwner(model) ? learnt["tokens"].toInt() : model.contextWindow;
}

int Conversation::usableWindow() const
{
    const ModelInfo &model = m_effects.model();
    const double margin = model.encoding.isEmpty() ? 0.95 : 0.99;
    return static_cast<int>(window() * margin / model.tokenScale);
}

int Conversation::replyRoom() const
{
    const int modelLimit = m_effects.model().maxOutput > 0 ? m_effects.model().maxOutput : longestReply;
    return std::min({window() / 4, longestReply, modelLimit});
}

int Conversation::freeRoom() const
{
    const ChatRequest frame{.messages = {Message(role::system, m_system), Message(role::user, opening()),
                                         Message(role::user, m_closing)},
                            .tools = m_tools};
    return usableWindow() - static_cast<int>(replyRoom() / m_effects.model().tokenScale) - frame.tokens()
           - (m_closed ? 0 : asideRoom());
}

int Conversation::historyRoom() const
{
    const int cap = m_effects.options().historyCap;
    return std::min(freeRoom(), cap > 0 ? std::max(cap, leastHistory) : usualHistoryCap);
}

/// For the summary, and as much again for recalled memories.
int Conversation::asideRoom() const
{
    constexpr int most = 800;
    return std::min(window() / 15, most);
}

/// How many of the oldest messages must go to leave a third of the room in use. What stays begins with a
/// reply, so that a reply and what came of it leave together, and the latest reply always stays.
static qsizetype messagesToFold(const QList<Message> &history, int room)
{
    int tokens = totalTokens(history);
    qsizetype leaving = 0;
    for (qsizetype i = 0; i < history.size(); tokens -= history.at(i++).tokens()) {
        if (history.at(i).role() != role::assistant)
            continue;
        leaving = i;
        if (tokens <= room / 3)
            break;
    }
    return leaving;
}

static int tokensOfUsersWords(const QList<Message> &messages)
{
    int tokens = 0;
    for (const Message &message : messages) {
        for (const Section &section : message.sections())
            tokens += isUsersWords(section) ? section.tokens + 1 : 0;
    }
    return tokens;
}

/// An agent that had next to no room for its own work would be summarised at every step.
void Conversation::makeRoomBesideUsersWords()
{
    const int withoutWords = freeRoom() + Message(role::user, keptWords(m_state)).tokens();
    const int wanted = std::max(leastHistory, withoutWords / 6);
    while (withoutWords >= leastHistory && freeRoom() - tokensOfUsersWords(m_state.history) < wanted
           && dropOldestWords(m_effects, m_state)) {
    }
}

Task<bool> Conversation::fitHistory()
{
    QList<Message> &history = m_state.history;
    if (const int room = historyRoom(); room >= leastHistory && totalTokens(history) <= room)
        co_return true;
    makeRoomBesideUsersWords();
    if (freeRoom() - tokensOfUsersWords(history) < leastHistory)
        co_return false;
    if (const int room = historyRoom(); totalTokens(history) > room)
        co_await foldHistory(messagesToFold(history, room));
    // The user's words may pass a cap, though not the window.
    const auto room = [this] {
        return std::min(freeRoom(), historyRoom() + tokensOfUsersWords(m_state.history));
    };
    const QList<Message> uncut = history;
    cutHistory(m_effects, history, room());
    if (m_tools.isEmpty() || totalTokens(history) <= room())
        co_return true;
    // One reply made more calls than the window holds. None can leave without the others.
    history = uncut;
    const auto lastResult =
        std::ranges::find(uncut.crbegin(), uncut.crend(), QString(role::tool), &Message::role);
    for (const Message &message : uncut) {
        if (const std::optional<PageSpan> page = message.sections().value(0).page)
            notePageCut(m_effects, {page->file, page->first, page->first - 1, page->total});
    }
    co_await foldHistory(uncut.crend() - lastResult);
    cutHistory(m_effects, history, room());
    co_return true;
}

Task<> Conversation::foldHistory(qsizetype messages)
{
    const QList<Message> leaving = m_state.history.first(messages);
    if (std::ranges::find(leaving, QString(role::assistant), &Message::role) == leaving.end())
        co_return;
    m_state.history.remove(0, messages);
    keepWordsOf(leaving, m_state);
    m_state.values.remove("recalled");
    const QString summary = m_state.values.value("summary").toString();
    m_state.values["summary"] =
        co_await summarise(m_effects, summary, leaving, {.summary = asideRoom(), .window = usableWindow()});
}

void Conversation::shrinkWindow(const ChatRequest &request, const ChatReply &refusal)
{
    // Where the server names no smaller window, our count was too low, by an amount that we cannot know.
    const int sent = static_cast<int>(request.tokens() * m_effects.model().tokenScale) + request.maxTokens;
    const bool named = refusal.serverWindow > 0 && refusal.serverWindow < window();
    const int tokens = named ? refusal.serverWindow : std::min(window(), sent) * 3 / 4;
    m_state.values["window"] = QJsonObject{{"of", windowOwner(m_effects.model())}, {"tokens", tokens}};
    m_effects.note(
        Note::notice(Tr::tr("The server found the prompt too long. Fitting it into %1 tokens.").arg(tokens)));
}

} // namespace reins
