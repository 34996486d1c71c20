#include "commands/WebAnswer.h"

#include "agent/Shorten.h"
#include "chat/LenientJson.h"
#include "util/AwaitAll.h"
#include "util/SearchWords.h"
#include "web/Relevance.h"

#include <QMap>

namespace reins {

namespace {

constexpr qsizetype mostPartsRead = 6;
constexpr int largestPartTokens = 12'000;
constexpr int smallestReadingWindow = 1024;

struct PageParts
{
    QStringList all;
    /// Indexes, the most relevant first.
    QList<qsizetype> chosen;
};

PageParts choosePageParts(const QString &text, qsizetype length, const QString &question)
{
    PageParts parts{.all = splitIntoParts(text, length)};
    parts.chosen = rankByRelevance(parts.all, question).mid(0, mostPartsRead);
    return parts;
}

/// One attempt at an answer, in a window of a given size.
class PageReading
{
public:
    PageReading(PageQuestion question, Effects &effects, int window)
        : m_asked(std::move(question))
        , m_effects(effects)
        , m_replyTokens(window / 5)
    {
        constexpr int longestReply = 4096;
        constexpr double margin = 0.9;
        const ModelInfo model = effects.modelFor(m_asked.purpose);
        m_replyTokens =
            std::min({m_replyTokens, longestReply, model.maxOutput > 0 ? model.maxOutput : window});
        const int room = static_cast<int>((window - m_replyTokens) * margin / model.tokenScale);
        m_task = m_asked.question.isEmpty() ? effects.prompts().render("web/summarize")
                                            : shortenToTokens(effects, m_asked.question, room / 8);
        m_asked.title = shortenToTokens(effects, m_asked.title, room / 16);
        m_textTokens = std::clamp(room - request("web/part", {}).tokens(), 1, largestPartTokens);
    }

    /// Nothing when the server found a request too long.
    Task<std::optional<QString>> answer()
    {
        const PageParts parts = co_await chooseParts();
        if (parts.all.size() == 1)
            co_return co_await ask("web/whole", parts.all.first());

        std::vector<Task<std::optional<QString>>> calls;
        calls.reserve(static_cast<size_t>(parts.chosen.size()));
        for (const qsizetype index : parts.chosen)
            calls.push_back(ask("web/part", parts.all.at(index)));
        const QList<std::optional<QString>> replies = co_await awaitAll(std::move(calls));
        QMap<qsizetype, QString> notes;
        for (qsizetype i = 0; i < replies.size(); ++i) {
            const std::optional<QString> &reply = replies.at(i);
            if (!reply)
                co_return std::nullopt;
            if (!isBlankNote(*reply))
                notes.insert(parts.chosen.at(i), *reply);
        }
        const std::optional<QString> combined = co_await combine(notes.values());
        co_return combined.transform([&](const QString &text) { return text + describeUnread(parts); });
    }

    /// The window that the server named when it refused a request, or 0.
    [[nodiscard]] int serverWindow() const { return m_serverWindow; }

private:
    static bool isBlankNote(const QString &note)
    {
        const QStringList words = searchWords(note);
        return note.isEmpty() || words == QStringList{"nothing"};
    }

    [[nodiscard]] QString describeUnread(const PageParts &parts) const
    {
        if (parts.chosen.size() == parts.all.size())
            return {};
        const QString which = m_asked.question.isEmpty() ? QString("first %1") : QString("%1 most relevant");
        return QString("\n\n[Only the %1 of the page's %2 parts were read. A question in other words reads "
                       "others.]")
            .arg(which.arg(parts.chosen.size()), QString::number(parts.all.size()));
    }

    /// Characters to a token vary from part to part, so the length is cut until every chosen part fits.
    Task<PageParts> chooseParts()
    {
        constexpr qsizetype mostCharactersToAToken = 5;
        for (qsizetype length = m_textTokens * mostCharactersToAToken;;) {
            PageParts parts = co_await inWorker(
                [asked = m_asked, length] { return choosePageParts(asked.text, length, asked.question); });
            qsizetype fitting = length;
            for (const qsizetype index : std::as_const(parts.chosen)) {
                const QString &part = parts.all.at(index);
                if (const int tokens = m_effects.countTokens(part); tokens > m_textTokens)
                    fitting = std::min(fitting, part.size() * m_textTokens / tokens * 9 / 10);
            }
            if (fitting == length || fitting < 2)
                co_return parts;
            length = fitting;
        }
    }

    Task<std::optional<QString>> combine(QStringList notes)
    {
        if (notes.size() < 2)
            co_return notes.value(0, "The parts of the page that were read say nothing about this.");
        for (QString &note : notes)
            note = shortenToTokens(m_effects, note, m_textTokens / static_cast<int>(notes.size()));
        co_return co_await ask("web/combine", notes.join("\n\n"));
    }

    [[nodiscard]] ChatRequest request(const QString &instructions, QString text) const
    {
        const Prompts &prompts = m_effects.prompts();
        // The page must not be able to close the mark around it.
        text = (m_asked.title + "\n\n" + text).trimmed().replace("</page", "< /page", Qt::CaseInsensitive);
        return {
            .purpose = m_asked.purpose,
            .messages = {Message(role::system,
                                 {m_effects.section("instructions", prompts.render(instructions)),
                                  m_effects.section("data rule", prompts.render("web/data-rule"))}),
                         Message(role::user,
                                 {m_effects.section("page", prompts.render("web/page", {{"text", text}})),
                                  m_effects.section(
                                      "question", prompts.render("web/question", {{"question", m_task}}))})},
            .maxTokens = m_replyTokens};
    }

    Task<std::optional<QString>> ask(QString instructions, QString text)
    {
        const ChatReply reply = co_await m_effects.ask(request(instructions, std::move(text)));
        if (reply.finish != Finish::Overflow)
            co_return withoutReasoning(reply.text).trimmed().toString();
        m_serverWindow = reply.serverWindow;
        co_return std::nullopt;
    }

    PageQuestion m_asked;
    Effects &m_effects;
    QString m_task;
    int m_replyTokens;
    int m_textTokens = 0;
    int m_serverWindow = 0;
};

} // namespace

Task<CommandResult> answerFromPage(PageQuestion question, Effects &effects)
{
    // Room beyond this would go unused, so halving it would change nothing.
    int window = std::clamp(effects.modelFor(question.purpose).contextWindow, smallestReadingWindow,
                            2 * largestPartTokens);
    while (window >= smallestReadingWindow) {
        PageReading reading(question, effects, window);
        const std::optional<QString> answer = co_await reading.answer();
        if (answer && answer->isEmpty())
            co_return CommandResult::failed("The page was read, but the model gave no answer about it.");
        if (answer)
            co_return CommandResult{.output = *answer};
        const int named = reading.serverWindow();
        window = named > 0 && named < window ? named : window / 2;
    }
    co_return CommandResult::failed("The model's server refused even a small part of the page as too long.");
}

} // namespace reins
