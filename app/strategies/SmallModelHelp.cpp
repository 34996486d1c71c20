#include "strategies/SmallModelHelp.h"

#include "core/Arguments.h"
#include "core/Naming.h"
#include "core/Shorten.h"
#include "core/Tr.h"
#include "strategies/ResultFrame.h"

#include <QRegularExpression>

namespace reins {

SmallModelHelp::SmallModelHelp(Effects &effects, AgentState &state, Conversation &conversation,
                               Situation situation)
    : m_effects(effects)
    , m_state(state)
    , m_conversation(conversation)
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

static QStringList shortFilesNamedIn(const QString &request, QStringList files)
{
    constexpr qsizetype most = 3;
    static const QRegularExpression mayHoldSecrets(
        R"((^|/)\.|secret|credential|passw|token|\.(env|pem|key)$)",
        QRegularExpression::CaseInsensitiveOption);
    // A long file is listed with its size, and so matches no name.
    files.removeIf([&request](const QString &file) {
        return file.endsWith('/') || !file.contains('.') || file.contains(mayHoldSecrets)
               || !asksAboutFile(request, file);
    });
    return files.mid(0, most);
}

Task<> SmallModelHelp::readNamedFiles()
{
    const ApprovalRules &rules = m_effects.options().approval;
    if (rules.mode == ApprovalMode::Ask || rules.deniesCommand("read_file"))
        co_return;
    const QStringList files = shortFilesNamedIn(request(), m_effects.project().files);
    for (const QString &file : files) {
        const CommandOutcome read = co_await m_effects.runOwn({"read_file", {{"filename", file}}});
        if (read.kind == CommandOutcome::Kind::Ran && read.result.ok) {
            m_conversation.tell("named file", "history/named-file", {{"file", file}});
            m_conversation.addOutcome(read, {}, static_cast<int>(files.size()));
            m_blind = false;
        }
    }
}

Task<> SmallModelHelp::prepare()
{
    if (!m_applies)
        co_return;
    if (!m_situation.messages.isEmpty())
        m_state.values["latest_message"] = m_situation.messages.constLast();
    m_blind = m_effects.step() == 1 && !m_effects.project().files.isEmpty();
    if (m_blind)
        co_await readNamedFiles();
    if (m_state.history.isEmpty())
        co_return;
    const Message last = m_state.history.constLast();
    if (!m_situation.loopingCommand.isEmpty())
        m_conversation.tell("loop", "history/looping", {{"command", m_situation.loopingCommand}},
                            last.answers());
    if (const QString number = m_state.values.take("unshown_number").toString(); !number.isEmpty()) {
        m_conversation.tell("doubt", "history/unshown-number", {{"number", number}}, last.answers());
        m_mustCalculate =
            m_situation.stepsLeft > 2 && findCommand(m_effects.commands(), "execute_python_code");
    }
    // Or the last thing that the model has read would be whatever a file tells it to do.
    if (std::ranges::any_of(last.sections(), [](const Section &section) { return section.page.has_value(); }))
        m_conversation.tell("reminder", "history/reminder", {{"request", request()}}, last.answers());
}

QList<CommandSpec> SmallModelHelp::allowedOf(QList<CommandSpec> commands) const
{
    const bool mustGoOn = m_state.values.value("shown_gaps_in").toInt(-1) == m_effects.step() - 1;
    commands.removeIf([&](const CommandSpec &command) {
        if (m_mustCalculate)
            return command.name != "execute_python_code";
        if (command.name == "task_complete")
            return mustGoOn;
        // The shell is also a way to look, and to run the tests.
        const bool onlyChanges =
            command.changesWorkspace && command.name != "execute_shell" && command.schema.isEmpty();
        return command.name == m_situation.loopingCommand || (m_blind && onlyChanges);
    });
    return commands;
}

void SmallModelHelp::see(const CommandOutcome &outcome)
{
    static const QRegularExpression arithmetic(
        R"(\b(sum|total|add up|average|mean|count|how many|calculate|work out)\b)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression dataFile(R"(\.(txt|md|csv|tsv|json)$)");
    static const QRegularExpression number(R"(\d{2,})");
    constexpr qsizetype longestChecked = 1000;
    const QString text = outcome.call.args["text"].toString();
    if (!m_applies || !outcome.result.ok || text.size() > longestChecked
        || !outcome.call.args["filename"].toString().contains(dataFile) || !request().contains(arithmetic)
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
    for (const QRegularExpressionMatch &match : number.globalMatch(text)) {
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
    if (m_state.values.take("asked_for_evidence").toBool() || !wanted)
        return false;
    m_state.values["asked_for_evidence"] = true;
    if (!m_situation.gaps.isEmpty() && m_situation.stepsLeft > 2)
        m_state.values["shown_gaps_in"] = m_effects.step();
    const QString changed =
        m_situation.changedFiles.isEmpty() ? QString("no file") : m_situation.changedFiles.join(", ");
    const QString files = shortenToTokens(
        m_effects, (QStringList("You have changed " + changed + '.') + m_situation.gaps).join('\n'),
        m_conversation.window() / 15);
    m_conversation.tell("evidence", "history/evidence",
                        {{"request", request()}, {"files", keptInResultFrame(files)}});
    m_effects.note("notice", {{"text", Tr::tr("The agent means to finish. No check is set, so it is first "
                                              "asked to compare its work with your request.")}});
    return true;
}

} // namespace reins
