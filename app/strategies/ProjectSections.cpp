#include "strategies/ProjectSections.h"

#include "agent/Shorten.h"
#include "strategies/ResultFrame.h"
#include "util/Memo.h"
#include "util/Tr.h"

namespace reins {

static QString codeAccess(const SandboxPolicy &sandbox)
{
    if (!sandbox.enabled)
        return "Code runs directly on the user's computer, with no sandbox.";
    QStringList reach = {"that folder"};
    reach += sandbox.folders + sandbox.readOnlyFolders;
    for (const QString &variable : sandbox.variables)
        reach.append('$' + variable);
    QString network = sandbox.hosts.isEmpty()
                          ? QString("It has no network.")
                          : "Of the network it reaches only " + sandbox.hosts.join(", ") + '.';
    if (sandbox.network)
        network = "It has the network.";
    return "Code runs in a sandbox that reaches " + reach.join(", ") + ". " + network;
}

Section resourcesSection(const Effects &effects)
{
    return effects.section(
        "resources", effects.prompts().render("autogpt/resources",
                                              {{"code_access", codeAccess(effects.options().sandbox)}}));
}

namespace {

struct FittedInstructions
{
    QStringList texts;
    QStringList cutFiles;
};

} // namespace

/// Short files stay whole, and the long ones share what is left.
static FittedInstructions fitInstructions(const Effects &effects, const QList<InstructionFile> &files,
                                          int tokens)
{
    QList<int> sizes;
    for (const InstructionFile &file : files)
        sizes.append(effects.countTokens(file.text));
    const int share = fairShare(sizes, tokens);
    FittedInstructions fitted;
    for (const InstructionFile &file : files) {
        const TextPage page =
            shortenToTokens(effects, TextPage::of(file.text, 1, 0, file.text.size()), share);
        fitted.texts.append("From " + file.path + ":\n" + page.text);
        if (page.text != file.text)
            fitted.cutFiles.append(file.path);
    }
    return fitted;
}

static QList<Section> projectInstructions(const Effects &effects, int window)
{
    constexpr int mostTokens = 32'000;
    const QList<InstructionFile> &files = effects.project().instructions;
    if (files.isEmpty() || !effects.options().projectInstructions)
        return {};
    const int tokens = std::min(window / 6, mostTokens);
    thread_local Memo<std::tuple<QList<InstructionFile>, QString, int>, FittedInstructions> memo;
    const FittedInstructions fitted = memo.get({files, effects.model().encoding, tokens},
                                               [&] { return fitInstructions(effects, files, tokens); });
    Section section = effects.section(
        "project instructions",
        effects.prompts().render("project/instructions", {{"instructions", fitted.texts.join("\n\n")}}));
    if (!fitted.cutFiles.isEmpty()) {
        section.origin.leftOut =
            Tr::tr("The end of %1 is left out, since the project's instructions may take only "
                   "%L2 tokens of this window.")
                .arg(fitted.cutFiles.join(", "))
                .arg(tokens);
    }
    return {section};
}

QList<Section> instructionSections(const Effects &effects, int window)
{
    QList<Section> sections = projectInstructions(effects, window);
    QStringList advice;
    for (const CommandSpec &command : effects.commands()) {
        if (!command.instructions.isEmpty())
            advice.append(command.instructions);
    }
    if (!advice.isEmpty()) {
        const QString text = shortenToTokens(effects, keptInResultFrame(advice.join("\n\n")), window / 12);
        sections.append(
            effects.section("MCP instructions",
                            effects.prompts().render("project/mcp-instructions", {{"instructions", text}})));
    }
    return sections;
}

/// A name must not pass for a line of the prompt.
static QString asLines(QStringList items)
{
    return keptInResultFrame(items.replaceInStrings("\n", "\\n").join('\n'));
}

Section workspaceSection(const Effects &effects, int window)
{
    const Project &project = effects.project();
    QStringList files = project.files;
    while (files.size() > 1 && effects.countTokens(files.join('\n')) > window / 20)
        files.resize(files.size() * 3 / 4);
    const bool hasMore = project.hasMoreFiles || files.size() < project.files.size();
    files.sort();
    if (files.isEmpty() || hasMore)
        files.append(hasMore ? QString("(and more)") : QString("(no files yet)"));
    if (!project.gitStatus.isEmpty())
        files << QString() << "git: " + project.gitStatus.first() << project.gitStatus.sliced(1);
    const QString text = shortenToTokens(effects, asLines(files), window / 10);
    return effects.section(
        "workspace",
        effects.prompts().render("project/workspace", {{"system", project.system}, {"files", text}}));
}

} // namespace reins
