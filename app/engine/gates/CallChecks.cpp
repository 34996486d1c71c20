#include "engine/gates/CallChecks.h"

#include "agent/Arguments.h"
#include "secrets/Hiding.h"
#include "util/Json.h"

#include <QRegularExpression>

namespace reins {

QUrl addressOf(const QJsonObject &args)
{
    const QString url = args["url"].toString().trimmed();
    return QUrl(url.isEmpty() || url.contains("://") ? url : "https://" + url);
}

/// The arguments of a branch's commands are filled in from data.
static Placeholders placeholdersFor(const EffectKey &effect)
{
    return effect.isInBranch() ? Placeholders::Allowed : Placeholders::Refused;
}

HeldCommand heldCall(const Command &command, const QJsonObject &args, bool rulesApply)
{
    const std::optional<Escalation> more = command.escalation ? command.escalation(args) : std::nullopt;
    return {.call = {command.spec.name, args},
            .spec = command.spec,
            .commandClass = more ? more->commandClass : command.commandClass,
            .rulesApply = rulesApply && (!more || !more->likeCommand.isEmpty() || !more->exactRule.isEmpty()),
            .escalation = more};
}

/// In the sandbox and in file commands, an ancestor's path leads to the fork. Anywhere else it is the real
/// thing.
static QString ancestorNamedIn(const QString &arguments, const Workspace &workspace,
                               const std::optional<Escalation> &more)
{
    if (workspace.rootForCode() != workspace.root() && !(more && more->leavesSandbox))
        return {};
    for (const QString &ancestor : workspace.lineage().ancestors) {
        const QString inJson = QString::fromUtf8(toJsonText(ancestor)).sliced(1).chopped(1);
        if (arguments.contains(QRegularExpression(QRegularExpression::escape(inJson) + R"((?![\w.-]))")))
            return ancestor;
    }
    return {};
}

Result<QJsonObject> checkedArguments(const Workspace &workspace, const EffectKey &effect,
                                     const Command &command, const QJsonObject &args)
{
    Result<QJsonObject> checked = checkArguments(command.spec, args, placeholdersFor(effect));
    if (!checked || command.commandClass == CommandClass::Free)
        return checked;
    const QString text = QString::fromUtf8(toJsonText(*checked));
    if (const QStringList names = namesInMarks(text); !names.isEmpty()) {
        return failure(
            QString(
                "Nothing was run, because %1 only stands for a value that you may not see. Leave that value "
                "where it is: edit the text around it, or let code read it from its file.")
                .arg(markFor(names.first())));
    }
    if (const QString ancestor =
            command.touches == Touches::NamedFile
                ? QString()
                : ancestorNamedIn(text, workspace, heldCall(command, *checked, false).escalation);
        !ancestor.isEmpty())
        return failure(
            QString("Nothing was run, because %1 belongs to another run. Your workspace is now %2.")
                .arg(ancestor, workspace.root()));
    return checked;
}

} // namespace reins
