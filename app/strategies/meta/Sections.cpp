#include "strategies/meta/Sections.h"

#include "agent/Origins.h"
#include "agent/Shorten.h"
#include "strategies/ResultFrame.h"
#include "strategies/react/React.h"
#include "util/System.h"

#include <QFileInfo>
#include <QSysInfo>

namespace reins::meta {

Section sectionOf(const Effects &effects, const QString &name, const Prompts::Values &values)
{
    return effects.section(name, effects.prompts().render("meta/" + name, values));
}

QString framedData(const Effects &effects, QString text, int tokens)
{
    return shortenToTokens(effects, keptInResultFrame(std::move(text)), tokens);
}

static QString accessGranted(const SandboxPolicy &sandbox)
{
    if (!sandbox.enabled)
        return "There is no sandbox: commands reach the user's files, variables and network.";
    const auto listed = [](const QStringList &names) { return names.isEmpty() ? "none" : names.join(", "); };
    return QString("Commands run in a sandbox with the workspace and the system's programs.\nNetwork: %1.\n"
                   "Other folders: %2.\nEnvironment variables: %3.")
        .arg(sandbox.network ? QString("granted") : listed(sandbox.hosts),
             listed(sandbox.folders + sandbox.readOnlyFolders), listed(sandbox.variables));
}

static Section listSection(const Effects &effects, const QString &name, const QStringList &items, int tokens)
{
    const QString list = items.isEmpty() ? "(none yet)" : "- " + items.join("\n- ");
    return sectionOf(effects, name, {{name, shortenToTokens(effects, list, tokens)}});
}

/// Short commands stay whole, and the long ones share what is left.
static QString fitTranscript(const Effects &effects, const QStringList &transcript, int tokens)
{
    QList<int> sizes;
    for (const QString &entry : transcript)
        sizes.append(effects.countTokens(entry));
    const int share = fairShare(sizes, tokens);
    QStringList fitted;
    for (const QString &entry : transcript)
        fitted.append(shortenToTokens(effects, entry, share));
    return fitted.isEmpty() ? "(no command was run)" : framedData(effects, fitted.join("\n\n"), tokens);
}

/// Those of MCP servers. Nothing when there is only the shell.
static std::optional<Section> otherTools(const Effects &effects, int tokens)
{
    QStringList described;
    QStringList brief;
    for (const CommandSpec &tool : effects.commands()) {
        if (tool.name != "execute_shell") {
            described.append(react::toolLine(tool, true));
            brief.append(react::toolLine(tool, false));
        }
    }
    if (described.isEmpty())
        return std::nullopt;
    if (effects.countTokens(described.join('\n')) > tokens)
        return withoutDescriptions(sectionOf(effects, "tools", {{"tools", brief.join('\n')}}));
    return sectionOf(effects, "tools", {{"tools", described.join('\n')}});
}

Section goalSection(const Effects &effects, const Progress &progress)
{
    QStringList lines{effects.options().goal()};
    for (const QString &message : progress.messages)
        lines.append(effects.prompts().render("history/message", {{"text", message}}));
    return sectionOf(effects, "goal", {{"goal", lines.join('\n')}});
}

QList<Section> promptSections(const Effects &effects, const Progress &progress, int window)
{
    const Lessons lessons = progress.lessons(effects);
    const QString shell = QFileInfo(shellProgram()).fileName();
    QList<Section> sections{effects.section("instructions", lessons.prompt),
                            sectionOf(effects, "system",
                                      {{"system", QSysInfo::prettyProductName()},
                                       {"shell", shell},
                                       {"access", accessGranted(effects.options().sandbox)}}),
                            listSection(effects, "constraints", lessons.constraints, window / 10),
                            listSection(effects, "tips", lessons.tips, window / 10)};
    if (const std::optional<Section> tools = otherTools(effects, window / 5))
        sections.insert(2, *tools);
    if (!progress.keptCommands.isEmpty()) {
        const QString commands = fitTranscript(effects, progress.keptCommands, window / 10);
        sections.append(sectionOf(effects, "kept", {{"commands", commands}}));
    }
    return sections;
}

Section episodeSection(const Effects &effects, const Episode &episode, int tokens)
{
    const QString answer = episode.answer.isEmpty() ? "(none: it ran out of steps)"
                                                    : framedData(effects, episode.answer, tokens / 4);
    const QString commands = fitTranscript(effects, episode.transcript, tokens - effects.countTokens(answer));
    return sectionOf(effects, "episode", {{"commands", commands}, {"answer", answer}});
}

} // namespace reins::meta
