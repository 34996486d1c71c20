#include "cli/Attendant.h"

#include "cli/EventText.h"
#include "cli/PromptEditor.h"
#include "core/Tr.h"

#include <QRegularExpression>

#include <unistd.h>

namespace reins::cli {

using Verdict = Decision::Verdict;

/// Nothing for a `y -N` with a bad count, which is surely not meant as feedback.
static std::optional<Decision> readTypedDecision(const QString &line)
{
    static const QRegularExpression approveMany(R"(^y\s*-\s*(\S*)$)");
    const QString word = line.toLower();
    if (word == "y")
        return Decision{.verdict = Verdict::Approve};
    if (word == "s")
        return Decision{.verdict = Verdict::Review};
    if (word == "n")
        return Decision{.verdict = Verdict::Pause};
    const QRegularExpressionMatch many = approveMany.match(word);
    if (!many.hasMatch())
        return Decision{.verdict = Verdict::Reject, .text = line};
    if (const int count = many.captured(1).toInt(); count > 0)
        return Decision{.verdict = Verdict::Approve, .approveNext = count - 1};
    return std::nullopt;
}

static QString choicePrompt(const QList<Consultation::Choice> &choices)
{
    QStringList ways{Tr::tr("y (%1)").arg(choices.first().label.toLower())};
    for (const Consultation::Choice &choice : choices.sliced(1)) {
        if (!choice.takesText)
            ways.append(choice.label.toLower());
    }
    ways.append(Tr::tr("n (pause)"));
    const auto withText = std::ranges::find(choices, true, &Consultation::Choice::takesText);
    if (withText != choices.end())
        ways.append(Tr::tr("or your own words (%1)").arg(withText->label.toLower()));
    return ways.join(", ") + ": ";
}

/// Nothing when the line names no choice, and none takes text.
static std::optional<Decision> readTypedChoice(const QString &line,
                                               const QList<Consultation::Choice> &choices)
{
    const QString word = line.toLower();
    for (const Consultation::Choice &choice : choices) {
        if (word == choice.id || word == choice.label.toLower())
            return Decision{.choice = choice.id};
    }
    if (word == "y" || word == "yes")
        return Decision{.choice = choices.first().id};
    if (word == "n" || word == "no" || word == "pause")
        return Decision{.verdict = Verdict::Pause};
    const auto withText = std::ranges::find(choices, true, &Consultation::Choice::takesText);
    if (withText == choices.end())
        return std::nullopt;
    return Decision{.text = line, .choice = withText->id};
}

static Task<Decision> decideInEditor(ChatRequest request, std::stop_token stop)
{
    const Result<ChatRequest> edited = co_await editRequest(request, stop);
    if (!edited) {
        Console::complain(edited.error());
        co_return Decision{.verdict = Verdict::Pause};
    }
    co_return Decision{.request = *edited};
}

Attendant::Attendant(Console console, ApprovalMode mode)
    : m_console(console)
    , m_mode(mode)
{
}

Task<Decision> Attendant::decide(Hold hold, std::stop_token stop)
{
    m_console.tell(holdText(hold));
    switch (hold.kind) {
    case Hold::Kind::Reply:
    case Hold::Kind::Request:
        return decideInEditor(hold.edited.value_or(hold.request), std::move(stop));
    case Hold::Kind::Agent:
        return decideAgent(std::move(hold), std::move(stop));
    case Hold::Kind::Question:
        if (!hold.consultation.choices.isEmpty())
            return decideChoice(hold.consultation, std::move(stop));
        return decideQuestion(std::move(stop));
    case Hold::Kind::Command:
        break;
    }
    return decideCommand(std::move(stop));
}

Task<Decision> Attendant::decideCommand(std::stop_token stop)
{
    const QString prompt = Tr::tr("Run it? y, y -N (N commands), s (self-review), n (pause), or feedback: ");
    while (const std::optional<QString> line = co_await ask(prompt, stop)) {
        if (std::optional<Decision> decision = readTypedDecision(*line))
            co_return *decision;
        m_console.tell(Tr::tr("N is a whole number from 1, as in y -5."));
    }
    co_return Decision{.verdict = Verdict::Pause};
}

Task<Decision> Attendant::decideAgent(Hold hold, std::stop_token stop)
{
    const QString prompt = Tr::tr("Start this agent? y, n (pause), or a goal to add: ");
    while (const std::optional<QString> line = co_await ask(prompt, stop)) {
        const std::optional<Decision> typed = readTypedDecision(*line);
        if (!typed || typed->verdict == Verdict::Review)
            continue;
        if (typed->verdict != Verdict::Reject)
            co_return Decision{.verdict = typed->verdict, .agent = hold.agent};
        hold.agent.goals.append(*line);
        m_console.tell(holdText(hold));
    }
    co_return Decision{.verdict = Verdict::Pause};
}

Task<Decision> Attendant::decideChoice(Consultation consultation, std::stop_token stop)
{
    const QList<Consultation::Choice> &choices = consultation.choices;
    while (const std::optional<QString> line = co_await ask(choicePrompt(choices), stop)) {
        std::optional<Decision> decision = readTypedChoice(*line, choices);
        if (!decision)
            continue;
        if (consultation.topic == "plan" && decision->choice == "edit") {
            const Result<QJsonObject> edited = co_await editPlan(consultation.subject, stop);
            if (!edited) {
                Console::complain(edited.error());
                continue;
            }
            decision->subject = *edited;
        }
        const auto chosen = std::ranges::find(choices, decision->choice, &Consultation::Choice::id);
        if (chosen != choices.end() && chosen->takesText && decision->text.isEmpty()) {
            const std::optional<QString> text = co_await ask(chosen->label + ": ", stop);
            if (!text)
                break;
            decision->text = *text;
        }
        co_return *decision;
    }
    co_return Decision{.verdict = Verdict::Pause};
}

Task<Decision> Attendant::decideQuestion(std::stop_token stop)
{
    if (const std::optional<QString> line = co_await ask(Tr::tr("Your answer: "), stop))
        co_return Decision{.text = *line};
    const bool waits = m_mode == ApprovalMode::Ask || stop.stop_requested();
    co_return Decision{.verdict = waits ? Verdict::Pause : Verdict::Nobody};
}

Task<std::optional<QString>> Attendant::ask(QString prompt, std::stop_token stop)
{
    std::optional<QString> line;
    while (true) {
        m_console.prompt(prompt);
        line = co_await m_input.next(stop);
        // A terminal has ended the line itself.
        if (!line || ::isatty(STDIN_FILENO) == 0)
            m_console.tell(line.value_or(stop.stop_requested() ? QString() : Tr::tr("(end of input)")));
        if (!line || !line->isEmpty())
            co_return line;
    }
}

} // namespace reins::cli
