#pragma once

#include "agent/KnownFile.h"
#include "agent/RefMove.h"
#include "options/RunOptions.h"
#include "util/Async.h"
#include "util/EnumNames.h"

#include <QJsonObject>

#include <array>
#include <functional>

namespace reins {

class Effects;
struct NamedFile;

/// How far a command reaches, which decides when it is held. Free commands never are.
enum class CommandClass : quint8 { Free, Read, Change, Network, External };
constexpr auto namesOf(CommandClass /*unused*/)
{
    return std::array{"free", "read", "change", "network", "external"};
}

struct ArgumentSpec
{
    /// A Path is text that names a file or folder. A TextOrList arrives as text, one item a line.
    /// Any is passed on as it came.
    enum class Type : quint8 { Text, Path, Integer, TextOrList, Number, Boolean, List, Object, Any };

    QString name;
    Type type = Type::Text;
    bool required = true;
    /// Only where the name does not say enough.
    QString description;
    /// As CommandSpec::secondary. A small model fills in every argument that it is shown.
    bool secondary = false;
    /// A pattern. A secondary one is shown all the same if the task matches it.
    QString cue;

    static ArgumentSpec secondaryOne(QString name, Type type)
    {
        return {std::move(name), type, false, {}, true};
    }

    bool operator==(const ArgumentSpec &) const = default;
};

/// What a command is to those who show it or plan around it, so that they need not know its name.
struct CommandTraits
{
    /// A Digest is a model's words about a page. The argument of Finish, Tell and Ask is for the user to
    /// read.
    enum class Role : quint8 { Ordinary, Finish, Tell, Ask, Check, Search, Digest, SubAgentTurn, Recall };
    /// What a run keeps beside its workspace.
    enum class Store : quint8 { None, SubAgents, Notes, Packages };
    /// What the timeline shows of one that has succeeded, until the user unfolds it.
    enum class Shown : quint8 { Whole, OneLine, AsDiff, LastLines };

    [[nodiscard]] bool speaksToUser() const
    {
        return role == Role::Finish || role == Role::Tell || role == Role::Ask;
    }

    Role role = Role::Ordinary;
    /// Set if it calls a model. The purpose of those calls is its name.
    std::optional<ModelTier> model;
    /// Commands that use the same one keep their order, unless both only read it.
    Store store = Store::None;
    bool changesStore = false;
    /// A command that does much the same. A rule that denies that one denies this one too, unless it is
    /// allowed.
    QString standsInFor;
    /// Heads its card, in place of the usual question.
    QString approvalQuestion;
    /// What the timeline calls it, if not by its name.
    QString verb;
    Shown shown = Shown::Whole;

    bool operator==(const CommandTraits &) const = default;
};

/// What a model is told about a command.
struct CommandSpec
{
    QString name;
    /// One short sentence.
    QString description;
    QList<ArgumentSpec> arguments;
    QStringList otherNames;
    /// The fields of a result's data, beside `output`.
    QList<ArgumentSpec> generates;
    bool readsWorkspace = false;
    /// Filled in from Command::touches.
    bool changesWorkspace = false;
    /// Filled in from Command::commandClass.
    CommandClass commandClass = CommandClass::Read;
    /// An MCP tool's own input schema, as JSON text in the server's order. Empty for any other command.
    QByteArray schema;
    /// It also takes arguments that are not listed.
    bool takesMore = false;
    /// Few tasks need it, so a small window's list leaves it out.
    bool secondary = false;
    CommandTraits traits;
    /// An MCP server's advice on all its tools, for a section of the prompt.
    QString instructions;

    bool operator==(const CommandSpec &) const = default;
};

inline bool isDenied(const CommandSpec &command, const ApprovalRules &rules)
{
    const QString &other = command.traits.standsInFor;
    return rules.deniesCommand(command.name)
           || (!other.isEmpty() && rules.deniesCommand(other) && !rules.allowsCommand(command.name));
}

/// Ordinary ones for a command that is not in the list.
inline CommandTraits traitsIn(const QList<CommandSpec> &commands, const QString &name)
{
    const auto found = std::ranges::find(commands, name, &CommandSpec::name);
    return found == commands.end() ? CommandTraits() : found->traits;
}

struct CommandCall
{
    QString name;
    QJsonObject args;

    bool operator==(const CommandCall &) const = default;
};

struct CommandResult
{
    bool ok = true;
    QString output;
    /// Further fields that the command generates, such as `exit_code`.
    QJsonObject data;
    /// For later commands of this run, which find it in Effects::kept().
    QJsonObject keep;
    /// The host and port of a local address that was refused, and that the user could allow.
    QString refusedHost;
    /// For the model to look at.
    QList<Picture> pictures;
    /// What the sandbox kept from it, and the user could grant.
    QStringList missedHosts;
    QStringList missedFolders;
    /// The gate records them with the command's files.
    QList<RefMove> refMoves;
    /// It did nothing, because somebody else changed its file first. That change is theirs.
    bool wasOvertaken = false;

    static CommandResult failed(QString message) { return {.ok = false, .output = std::move(message)}; }
};

/// What the user is shown of a held command, beside its arguments.
struct CommandPreview
{
    enum class Kind : quint8 { None, Diff, Source };

    Kind kind = Kind::None;
    /// A unified diff, or the code about to run.
    QString text;
    /// The file that the text is about; its ending chooses the highlighting.
    QString fileName;
    QString warning;
    /// The host and port of a local address, which is refused unless the user allows it.
    QString localHost;
    /// Stands for the file contents that were shown. If it has changed by the time of approval, the command
    /// is held again.
    QByteArray fingerprint;
};

/// Which files the gate snapshots around a command: none, the one in its `filename`, or all.
enum class Touches : quint8 { Nothing, NamedFile, AnyFile };

/// Who may call a command. ToCommands is also for Effects::runOwn(). One that is not set up is known only so
/// that rules can name it.
enum class Offer : quint8 { ToModel, ToCommands, NotSetUp };

/// What a call asks for beyond what its command usually does. Rules on the command do not cover it.
struct Escalation
{
    CommandClass commandClass = CommandClass::External;
    /// Heads its card.
    QString question;
    /// It is held as this other command would be.
    QString likeCommand;
    /// Otherwise only this entry of ApprovalRules::allowExactly covers it, or nothing if it is empty.
    QString exactRule;
    /// It sees the host's own paths.
    bool leavesSandbox = false;
};

/// A command that has done all that it can without changing anything.
struct StagedCommand
{
    /// Does the rest. It blocks.
    std::function<CommandResult()> finish;
    /// To call `finish` takes less time than to hand it to a worker.
    bool isQuick = false;
};

Task<CommandResult> finishStaged(QFuture<StagedCommand> staging);

/// Something an agent can do. Arguments have been checked against the spec before any function sees them.
struct Command
{
    CommandSpec spec;
    CommandClass commandClass = CommandClass::Read;
    Touches touches = Touches::Nothing;
    /// Called on the engine's thread, so blocking work goes through inWorker().
    std::function<Task<CommandResult>(QJsonObject args, Effects &effects)> run;
    /// Optional. Called on a worker thread. `known` is about the file that the command touches, if it is one.
    std::function<CommandPreview(const QJsonObject &args, const KnownFile &known)> preview;
    /// Optional; called on a worker thread. A reason why only the user's own approval will do, whatever the
    /// mode and rules say, or nothing.
    std::function<QString()> mustAsk;
    Offer offer = Offer::ToModel;
    /// Optional.
    std::function<std::optional<Escalation>(const QJsonObject &args)> escalation;
    /// Optional. The gate then calls this in place of `run`, so that the command prepares while its approval
    /// is being synced. What it gives may be dropped unfinished.
    std::function<QFuture<StagedCommand>(const QJsonObject &args, const NamedFile &file, Effects &effects)>
        stage;
};

/// Sets CommandSpec::secondary.
inline QList<Command> asSecondary(QList<Command> commands)
{
    for (Command &command : commands)
        command.spec.secondary = true;
    return commands;
}

} // namespace reins
