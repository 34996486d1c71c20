#include "strategies/SmallModelHelp.h"

#include "agent/Arguments.h"
#include "agent/Shorten.h"
#include "strategies/CommandList.h"
#include "strategies/ResultFrame.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace reins {

SmallModelHelp::SmallModelHelp(Effects &effects, AgentState &state, Conversation &conversation,
                               Situation situation)
    : m_effects(effects)
    , m_state(state)
    , m_conversation(conversation)
    , m_readAhead(effects, state, conversation)
    , m_situation(std::move(situation))
    , m_applies(effects.model().server.servesSmallModels)
{
}

QString SmallModelHelp::request() const
{
    const RunOptions &options = m_effects.options();
    const QString latest = m_state.values.value("latest_message").toString(options.task);
    return shortenToTokens(m_effects, latest.isEmpty() ? options.goal() : latest,
                           m_conversation.window() / 20);
}

static bool asksForArithmetic(const QString &request)
{
    static const QRegularExpression words(
        R"(\b(sum|total|add up|average|mean|count|how many|calculate|work out)\b)",
        QRegularExpression::CaseInsensitiveOption);
    return request.contains(words);
}

static bool isDataFile(const QString &path)
{
    static const QRegularExpression ending(R"(\.(txt|md|csv|tsv|json)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    return path.contains(ending);
}

static const QRegularExpression &number()
{
    static const QRegularExpression digits(R"(\d{2,})");
    return digits;
}

void SmallModelHelp::requirePython(const QString &prompt, const Prompts::Values &values)
{
    m_mustUsePython = m_situation.stepsLeft > 2 && findCommand(m_effects.commands(), "execute_python_code");
    if (m_mustUsePython)
        addPrompt("use Python", prompt, values);
}

void SmallModelHelp::addPrompt(const QString &label, const QString &prompt, const Prompts::Values &values)
{
    m_conversation.addPrompt(label, prompt, values, m_state.history.constLast().answers());
}

Task<> SmallModelHelp::prepare()
{
    if (!m_applies)
        co_return;
    if (!m_situation.messages.isEmpty())
        m_state.values["latest_message"] = m_situation.messages.constLast();
    m_readAhead.heed(m_situation.messages);
    QList<ReadAhead::File> named;
    if (m_effects.step() == 1 && !m_effects.project().files.isEmpty()) {
        named = co_await m_readAhead.readFilesNamedIn(request());
        m_blind = named.isEmpty();
    }
    co_await m_readAhead.readLinkedFiles();
    if (m_state.history.isEmpty())
        co_return;

    // Or the last thing that the model has read would be whatever a file tells it to do.
    m_hasJustRead = std::ranges::any_of(m_state.history.constLast().sections(),
                                        [](const Section &section) { return section.page.has_value(); });
    if (m_hasJustRead)
        addPrompt("reminder", "history/reminder", {{"request", request()}});
    if (!m_situation.loopingCommand.isEmpty())
        addPrompt("loop", "history/looping", {{"command", m_situation.loopingCommand}});
    const auto holdsFigures = [](const ReadAhead::File &file) {
        return isDataFile(file.path) && file.text.contains(number());
    };
    if (!named.isEmpty() && asksForArithmetic(request()) && std::ranges::all_of(named, holdsFigures))
        requirePython("history/calculate", {});
    if (const QString figure = m_state.values.take("unshown_number").toString(); !figure.isEmpty())
        requirePython("history/unshown-number", {{"number", figure}});
    if (const QString file = m_state.values.take("broken_json").toString(); !file.isEmpty())
        requirePython("history/broken-json", {{"file", file}});
    if (const QString file = m_state.values.take("failed_edit").toString(); !file.isEmpty()) {
        m_mustRewrite = m_situation.loopingCommand != "write_to_file";
        if (m_mustRewrite)
            addPrompt("rewrite", "history/rewrite", {{"file", file}});
    }
}

QList<CommandSpec> SmallModelHelp::allowedOf(QList<CommandSpec> commands) const
{
    if (!m_applies)
        return commands;
    static const QRegularExpression deleting(
        R"(\b(delet|remov|eras|clean|clear|tidy|renam|mov|replac|rid\b))",
        QRegularExpression::CaseInsensitiveOption);
    const QList<CommandSpec> listed = listedCommands(m_effects);
    const auto isKnown = [&](const QString &name) {
        return findCommand(listed, name) || request().contains(name)
               || std::ranges::any_of(m_state.history, [&name](const Message &message) {
                      return message.content().contains(name);
                  });
    };
    QStringList barred{m_situation.loopingCommand};
    if (m_state.values.value("shown_gaps_in").toInt(-1) == m_effects.step() - 1)
        barred.append("task_complete");
    else
        barred.removeAll("task_complete");
    if (m_mustRewrite)
        barred.append("edit_file");
    if (m_hasJustRead && !request().contains(deleting))
        barred.append("delete_file");
    commands.removeIf([&](const CommandSpec &command) {
        if (m_mustUsePython)
            return command.name != "execute_python_code";
        // The shell is also a way to look, and to run the tests.
        const bool onlyChanges =
            command.changesWorkspace && command.name != "execute_shell" && command.schema.isEmpty();
        // A schema steers a name that the model has made up to the nearest one that it allows.
        return barred.contains(command.name) || (m_blind && onlyChanges)
               || (command.secondary && !isKnown(command.name));
    });
    return commands;
}

void SmallModelHelp::see(const CommandOutcome &outcome)
{
    if (!m_applies || outcome.kind != CommandOutcome::Kind::Ran)
        return;
    m_readAhead.see(outcome);
    noteFailedChange(outcome);
    noteUnshownNumber(outcome);
}

/// Whether the history has all of a file that is short enough to write out again.
static bool showsShortFile(const QList<Message> &history, const QString &path)
{
    constexpr int mostTokens = 250;
    const auto isIt = [&path](const Section &section) {
        return section.page && section.page->file == path && section.page->first == 1
               && section.page->last == section.page->total && section.tokens <= mostTokens;
    };
    return std::ranges::any_of(
        history, [&isIt](const Message &message) { return std::ranges::any_of(message.sections(), isIt); });
}

void SmallModelHelp::noteFailedChange(const CommandOutcome &outcome)
{
    constexpr qsizetype longestRewritten = 800;
    const QString path = outcome.call.args["filename"].toString();
    const QJsonValue text = outcome.call.args["text"];
    const bool isBroken = outcome.result.data["syntax_error"].toBool();
    const bool wroteBroken = isBroken && outcome.call.name == "write_to_file";
    const bool editFailed = outcome.call.name == "edit_file" && (isBroken || !outcome.result.ok);
    // Most often it has left the quotes inside a string unescaped, which ends that string.
    if (wroteBroken && path.endsWith(".json"))
        m_state.values["broken_json"] = path;
    else if ((wroteBroken && text.toString().size() <= longestRewritten)
             || (editFailed && showsShortFile(m_state.history, path)))
        m_state.values["failed_edit"] = path;
}

void SmallModelHelp::noteUnshownNumber(const CommandOutcome &outcome)
{
    constexpr qsizetype longestChecked = 1000;
    const QString text = outcome.call.args["text"].toString();
    if (!outcome.result.ok || text.size() > longestChecked || m_state.values.contains("broken_json")
        || !isDataFile(outcome.call.args["filename"].toString()) || !asksForArithmetic(request())
        || m_state.values.contains("doubted_a_number"))
        return;
    QString shown = m_effects.options().goal();
    for (const Message &message : std::as_const(m_state.history)) {
        for (const Section &section : message.sections()) {
            if (message.role() != role::assistant && section.step > 0
                && (section.page || section.step < m_effects.step()))
                shown += '\n' + section.text;
        }
    }
    for (const QRegularExpressionMatch &match : number().globalMatch(text)) {
        if (!shown.contains(QRegularExpression(R"((?<!\d))" + match.captured() + R"((?!\d))"))) {
            m_state.values["unshown_number"] = match.captured();
            m_state.values["doubted_a_number"] = true;
            return;
        }
    }
}

bool SmallModelHelp::asksForEvidence()
{
    // Shown work in which nothing is amiss, a small model only ever says again that it is done.
    const bool isDoubtful = !m_situation.gaps.isEmpty() || m_situation.changedFiles.isEmpty();
    const bool wanted =
        m_applies && isDoubtful && m_effects.options().check.trimmed().isEmpty() && m_situation.stepsLeft > 1;
    // It is asked again only about a gap that it has not been shown.
    const QJsonValue shown = m_state.values.take("shown_gaps");
    const QStringList gapsShown = toStringList(shown);
    const auto isShown = [&gapsShown](const QString &gap) { return gapsShown.contains(gap); };
    if (!wanted || (shown.isArray() && std::ranges::all_of(m_situation.gaps, isShown)))
        return false;
    m_state.values["shown_gaps"] = QJsonArray::fromStringList(gapsShown + m_situation.gaps);
    if (!m_situation.gaps.isEmpty() && m_situation.stepsLeft > 2)
        m_state.values["shown_gaps_in"] = m_effects.step();
    const QString changed =
        m_situation.changedFiles.isEmpty() ? QString("no file") : m_situation.changedFiles.join(", ");
    const QString files = shortenToTokens(
        m_effects, (QStringList("You have changed " + changed + '.') + m_situation.gaps).join('\n'),
        m_conversation.window() / 15);
    m_conversation.addPrompt("evidence", "history/evidence",
                             {{"request", request()}, {"files", keptInResultFrame(files)}});
    m_effects.note(Note::notice(Tr::tr("The agent means to finish. No check is set, so it is first "
                                       "asked to compare its work with your request.")));
    return true;
}

} // namespace reins
