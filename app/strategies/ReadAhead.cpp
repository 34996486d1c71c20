#include "strategies/ReadAhead.h"

#include "agent/FileMentions.h"
#include "util/Json.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace reins {

/// A long file or a link is listed with a remark in brackets.
static QStringList candidates(const Project &project)
{
    static const QRegularExpression mayHoldSecrets(
        R"((^|/)\.|secret|credential|passw|token|\.(env|pem|key)$)",
        QRegularExpression::CaseInsensitiveOption);
    QStringList files = project.files;
    files.removeIf([](const QString &file) {
        return file.endsWith('/') || file.endsWith(')') || !file.contains('.')
               || file.contains(mayHoldSecrets);
    });
    return files;
}

static bool imports(const ReadAhead::File &file, const QString &other)
{
    if (!file.path.endsWith(".py") || !other.endsWith(".py"))
        return false;
    const QString module = QRegularExpression::escape(other.chopped(3).replace('/', '.'));
    return file.text.contains(QRegularExpression(R"((?m)^\s*(from|import) )" + module + R"((?![\w.]))"));
}

static QStringList codeOfATinyProject(const Project &project)
{
    constexpr qsizetype most = 4;
    QStringList paths = candidates(project);
    paths.removeIf(std::not_fn(isSourceFile));
    return project.hasMoreFiles || paths.size() > most ? QStringList() : paths;
}

ReadAhead::ReadAhead(Effects &effects, AgentState &state, Conversation &conversation)
    : m_effects(effects)
    , m_state(state)
    , m_conversation(conversation)
{
}

void ReadAhead::heed(const QStringList &messages)
{
    if (messages.isEmpty())
        return;
    QStringList ruledOut = toStringList(m_state.values.value("ruled_out_files"));
    for (const QString &path : candidates(m_effects.project())) {
        if (!ruledOut.contains(path) && rulesOutFile(messages.join('\n'), path))
            ruledOut.append(path);
    }
    m_state.values["ruled_out_files"] = QJsonArray::fromStringList(ruledOut);
}

Task<QList<ReadAhead::File>> ReadAhead::read(QStringList paths, int shares)
{
    QList<File> files;
    const ApprovalRules &rules = m_effects.options().approval;
    if (rules.mode == ApprovalMode::Ask || rules.deniesCommand("read_file"))
        co_return files;
    QStringList words{m_effects.options().goal()};
    for (const InstructionFile &instructions : m_effects.project().instructions)
        words.append(instructions.text);
    const QStringList ruledOut = toStringList(m_state.values.value("ruled_out_files"));
    paths.removeIf(
        [&](const QString &path) { return ruledOut.contains(path) || rulesOutFile(words.join('\n'), path); });
    for (const QString &path : std::as_const(paths)) {
        const CommandOutcome outcome = co_await m_effects.runOwn({"read_file", {{"filename", path}}});
        if (outcome.kind == CommandOutcome::Kind::Ran && outcome.result.ok) {
            m_conversation.addPrompt("named file", "history/named-file", {{"file", path}});
            m_conversation.addOutcome(outcome, {}, shares);
            files.append({path, outcome.result.output});
        }
    }
    co_return files;
}

Task<QList<ReadAhead::File>> ReadAhead::readFilesNamedIn(QString request)
{
    constexpr qsizetype most = 3;
    QStringList paths = candidates(m_effects.project());
    paths.removeIf([&request](const QString &path) { return !asksAboutFile(request, path); });
    paths = paths.isEmpty() ? codeOfATinyProject(m_effects.project()) : paths.mid(0, most);
    QList<File> files = co_await read(paths, static_cast<int>(paths.size()));
    for (const File &file : std::as_const(files))
        noteRead(file);
    co_return files;
}

void ReadAhead::see(const CommandOutcome &outcome)
{
    const std::optional<FileAccess> access = FileAccess::fromJson(outcome.result.data["file"]);
    if (access && access->kind == FileAccess::Kind::Read)
        noteRead({access->path, outcome.result.output});
    // A change to a file that it has only guessed at fails again and again.
    const QString named = outcome.call.args["filename"].toString();
    if (!outcome.result.ok && candidates(m_effects.project()).contains(named))
        m_state.values["linked_files"] = QJsonArray{named};
}

void ReadAhead::noteRead(const File &file)
{
    const QStringList all = candidates(m_effects.project());
    QStringList done = toStringList(m_state.values.value("files_read"));
    if (all.contains(file.path) && !done.contains(file.path))
        m_state.values["files_read"] = QJsonArray::fromStringList(done << file.path);
    QStringList linked = toStringList(m_state.values.value("linked_files"));
    for (const QString &path : all) {
        if (!linked.contains(path) && (asksAboutFile(file.text, path) || imports(file, path)))
            linked.append(path);
    }
    m_state.values["linked_files"] = QJsonArray::fromStringList(linked);
}

Task<> ReadAhead::readLinkedFiles()
{
    // A file that names many others, as a README does, points to none of them.
    constexpr qsizetype most = 2;
    // They may not be wanted, so each gets little of the window.
    constexpr int shares = 4;
    const QStringList done = toStringList(m_state.values.value("files_read"));
    QStringList paths = toStringList(m_state.values.take("linked_files"));
    paths.removeIf([&done](const QString &path) { return done.contains(path); });
    if (paths.isEmpty() || paths.size() > most)
        co_return;
    m_state.values["files_read"] = QJsonArray::fromStringList(done + paths);
    co_await read(paths, shares);
}

} // namespace reins
