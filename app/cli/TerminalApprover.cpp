#include "cli/TerminalApprover.h"

#include "chat/ReplyText.h"
#include "cli/EventText.h"
#include "cli/PromptEditor.h"
#include "cli/RequestText.h"
#include "cli/Terminal.h"
#include "util/Tr.h"
#include "util/Visit.h"

#include <QRegularExpression>

namespace reins::cli {

/// Nothing for a `y -N` with a bad count, which is surely not meant as feedback.
static std::optional<Decision> readTypedDecision(const QString &line)
{
    static const QRegularExpression approveMany(R"(^y\s*-\s*(\S*)$)");
    const QString word = line.toLower();
    if (word == "y")
        return decision::Approve();
    if (word == "s")
        return decision::ReviewCommand();
    if (word == "n")
        return decision::Pause();
    const QRegularExpressionMatch many = approveMany.match(word);
    if (!many.hasMatch())
        return decision::RejectCommand{line};
    if (const int count = many.captured(1).toInt(); count > 0)
        return decision::RunCommand{.approveNext = count - 1};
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
            return decision::Answer{.choice = choice.id};
    }
    if (word == "y" || word == "yes")
        return decision::Answer{.choice = choices.first().id};
    if (word == "n" || word == "no" || word == "pause")
        return decision::Pause();
    const auto withText = std::ranges::find(choices, true, &Consultation::Choice::takesText);
    if (withText == choices.end())
        return std::nullopt;
    return decision::Answer{.text = line, .choice = withText->id};
}

/// Opens the reply in the editor first, if the user wants to write it. Nothing when that came to nothing.
static Task<std::optional<Decision>> decisionOf(RequestVerdict verdict, std::stop_token stop)
{
    decision::SendRequest send{verdict.request, verdict.scope};
    if (!verdict.writesReply)
        co_return Decision(send);
    const Result<ChatReply> reply = co_await editReply({}, verdict.request, stop);
    if (!reply || replyToText(*reply).trimmed().isEmpty()) {
        Console::complain(reply ? Tr::tr("The reply is empty, so the request is still held.")
                                : reply.error());
        co_return std::nullopt;
    }
    send.reply = *reply;
    co_return Decision(send);
}

static Decision unanswered(bool waits)
{
    return waits ? Decision(decision::Pause()) : Decision(decision::NoAnswer());
}

TerminalApprover::TerminalApprover(Console console, ApprovalMode mode, SetStepping setStepping)
    : m_console(console)
    , m_mode(mode)
    , m_setStepping(std::move(setStepping))
{
}

Task<Decision> TerminalApprover::decide(const Hold &hold, const std::stop_token &stop)
{
    m_console.tell(holdText(hold));
    return std::visit(
        Overloaded{[&](const HeldRequest &held) { return decideRequest(hold, held.exchange, stop); },
                   [&](const HeldReply &held) { return decideReply(hold, held.exchange, stop); },
                   [&](const HeldCommand &) { return decideCommand(hold, stop); },
                   [&](const AgentProfile &draft) { return decideAgent(draft, stop); },
                   [&](const Consultation &asked) {
                       return asked.choices.isEmpty() ? decideQuestion(stop) : decideChoice(asked, stop);
                   }},
        hold.subject);
}

Task<Decision> TerminalApprover::decideRequest(Hold hold, Exchange exchange, std::stop_token stop)
{
    const QString prompt = Tr::tr("Send it? y, p (print), e (edit), r (write the reply), n (pause): ");
    RequestVerdict verdict{.request = exchange.request()};
    std::optional<QString> line = QString("e");
    if (!hold.breakpoint.isEmpty())
        line = co_await askAbout(hold, prompt, stop);
    for (; line && line->toLower() != "n"; line = co_await askAbout(hold, prompt, stop)) {
        const QString word = line->toLower();
        verdict.writesReply = word == "r";
        if (word == "p")
            m_console.tell(labelledRow(Tr::tr("Request"), requestToText(verdict.request).section("\n\n", 1)));
        if (word == "e") {
            const Result<RequestVerdict> edited = co_await editHeldRequest(verdict.request, stop);
            if (!edited) {
                Console::complain(edited.error());
                if (hold.breakpoint.isEmpty())
                    break;
                continue;
            }
            verdict = *edited;
        } else if (word != "y" && word != "r") {
            continue;
        }
        if (std::optional<Decision> decision = co_await decisionOf(verdict, stop))
            co_return *decision;
    }
    co_return Decision(decision::Pause());
}

Task<Decision> TerminalApprover::decideReply(Hold hold, Exchange exchange, std::stop_token stop)
{
    while (const std::optional<QString> line =
               co_await askAbout(hold, Tr::tr("Use it? y, e (edit), n (pause): "), stop)) {
        const QString word = line->toLower();
        if (word == "y")
            co_return Decision(decision::Approve());
        if (word == "n")
            break;
        if (word != "e")
            continue;
        const Result<ChatReply> edited = co_await editReply(*exchange.reply(), exchange.request(), stop);
        if (edited)
            co_return Decision(decision::UseReply{*edited});
        Console::complain(edited.error());
    }
    co_return Decision(decision::Pause());
}

Task<Decision> TerminalApprover::decideCommand(Hold hold, std::stop_token stop)
{
    const QString prompt = Tr::tr("Run it? y, y -N (N commands), s (self-review), n (pause), or feedback: ");
    while (const std::optional<QString> line = co_await askAbout(hold, prompt, stop)) {
        if (std::optional<Decision> decision = readTypedDecision(*line))
            co_return *decision;
        m_console.tell(Tr::tr("N is a whole number from 1, as in y -5."));
    }
    co_return Decision(decision::Pause());
}

Task<Decision> TerminalApprover::decideAgent(AgentProfile agent, std::stop_token stop)
{
    const QString prompt = Tr::tr("Start this agent? y, n (pause), or a goal to add: ");
    while (const std::optional<QString> line = co_await ask(prompt, stop)) {
        const std::optional<Decision> typed = readTypedDecision(*line);
        if (!typed || std::holds_alternative<decision::ReviewCommand>(*typed))
            continue;
        if (std::holds_alternative<decision::Pause>(*typed))
            break;
        if (!std::holds_alternative<decision::RejectCommand>(*typed))
            co_return Decision(decision::UseAgent{agent});
        agent.goals.append(*line);
        m_console.tell(holdText({.subject = agent}));
    }
    co_return Decision(decision::Pause());
}

Task<Decision> TerminalApprover::decideChoice(Consultation consultation, std::stop_token stop)
{
    const QList<Consultation::Choice> &choices = consultation.choices;
    while (const std::optional<QString> line = co_await ask(choicePrompt(choices), stop)) {
        std::optional<Decision> decision = readTypedChoice(*line, choices);
        if (!decision)
            continue;
        auto *answer = std::get_if<decision::Answer>(&*decision);
        if (!answer)
            co_return *decision;
        if (consultation.topic == "plan" && answer->choice == "edit") {
            const Result<QJsonObject> edited = co_await editPlan(consultation.subject, stop);
            if (!edited) {
                Console::complain(edited.error());
                continue;
            }
            answer->subject = *edited;
        }
        const auto chosen = std::ranges::find(choices, answer->choice, &Consultation::Choice::id);
        if (chosen != choices.end() && chosen->takesText && answer->text.isEmpty()) {
            const std::optional<QString> text = co_await ask(chosen->label + ": ", stop);
            if (!text)
                break;
            answer->text = *text;
        }
        co_return *decision;
    }
    co_return unanswered(!consultation.skippable || stop.stop_requested());
}

Task<Decision> TerminalApprover::decideQuestion(std::stop_token stop)
{
    if (const std::optional<QString> line = co_await ask(Tr::tr("Your answer: "), stop))
        co_return Decision(decision::Answer{*line});
    co_return unanswered(m_mode == ApprovalMode::Ask || stop.stop_requested());
}

Task<std::optional<QString>> TerminalApprover::askAbout(Hold hold, QString prompt, std::stop_token stop)
{
    if (hold.breakpoint.isEmpty())
        co_return co_await ask(prompt, stop);
    std::optional<QString> line = co_await ask(prompt.replace(" y, ", " y, step, continue, "), stop);
    if (const QString word = line.value_or(QString()).toLower(); word == "step" || word == "continue") {
        m_setStepping(hold, word == "step");
        line = "y";
    }
    co_return line;
}

Task<std::optional<QString>> TerminalApprover::ask(QString prompt, std::stop_token stop)
{
    std::optional<QString> line;
    while (true) {
        m_console.prompt(prompt);
        line = co_await m_input.next(stop);
        // A terminal has ended the line itself.
        if (!line || !inputIsTerminal())
            m_console.tell(line.value_or(stop.stop_requested() ? QString() : Tr::tr("(end of input)")));
        if (!line || !line->isEmpty())
            co_return line;
    }
}

} // namespace reins::cli
