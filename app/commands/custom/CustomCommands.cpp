#include "commands/custom/CustomCommands.h"

#include "agent/Arguments.h"
#include "commands/custom/CustomProgram.h"
#include "util/Folders.h"
#include "util/JsonParser.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QDir>
#include <QResource>
#include <QTemporaryDir>

namespace reins {

static QString commandsFolderIn(const QString &dataFolder)
{
    return QDir(dataFolder).absoluteFilePath("commands");
}

/// The file's folder is shown to its programs, so it must hold nothing that the sandbox hides.
static Result<> checkPlace(const CustomCommand &command, const QString &dataFolder)
{
    const QString shown = command.folder();
    const QString realData = QFileInfo(dataFolder).canonicalFilePath();
    const bool inData =
        !realData.isEmpty() && isWithin(shown, realData) && !shown.startsWith(realData + "/commands/");
    if (inData || shown.isEmpty() || isWithin(QDir::home().canonicalPath(), shown)) {
        return failure(
            Tr::tr("%1 needs a folder of its own, since its commands can read all of that folder. Move it "
                   "there with its programs, as in %2/NAME/commands.json.")
                .arg(command.file, commandsFolderIn(dataFolder)));
    }
    return {};
}

static Result<QList<CustomCommand>> readCommandsIn(const QString &file, const QString &dataFolder,
                                                   QList<CommandSpec> taken)
{
    Result<QList<CustomCommand>> commands = readCommandFile(file);
    for (const CustomCommand &command : commands.value_or(QList<CustomCommand>())) {
        if (const Result<> placed = checkPlace(command, dataFolder); !placed)
            return failure(placed.error());
        if (const CommandSpec *other = findCommand(taken, command.spec.name)) {
            return failure(
                Tr::tr("%1, line %2: command “%3”: The name is taken by the command %4. Choose another.")
                    .arg(command.file, QString::number(command.line), command.spec.name, other->name));
        }
        taken.append(command.spec);
    }
    return commands;
}

CustomCommands CustomCommands::read(const QString &dataFolder, const QString &extraFile,
                                    QList<CommandSpec> taken)
{
    QStringList files;
    // A loose file is read too, so that its owner is told where it belongs.
    const QDir folder(commandsFolderIn(dataFolder));
    for (const QFileInfo &entry :
         folder.entryInfoList({"*.json"}, QDir::AllDirs | QDir::Files | QDir::NoDotAndDotDot))
        files.append(QFileInfo(entry.filePath() + (entry.isDir() ? QString("/commands.json") : QString()))
                         .canonicalFilePath());
    if (const QFileInfo extra(extraFile); !extraFile.isEmpty())
        files.append(extra.exists() ? extra.canonicalFilePath() : extraFile);
    files.removeAll(QString());
    files.removeDuplicates();

    CustomCommands found;
    for (const QString &file : std::as_const(files)) {
        const Result<QList<CustomCommand>> commands = readCommandsIn(file, dataFolder, taken);
        if (!commands) {
            found.faults.append({file, commands.error()});
            continue;
        }
        found.commands += *commands;
        for (const CustomCommand &command : *commands)
            taken.append(command.spec);
    }
    return found;
}

QList<CommandSpec> specsOf(const QList<Command> &commands)
{
    QList<CommandSpec> specs;
    for (const Command &command : commands)
        specs.append(command.spec);
    return specs;
}

Result<QList<Command>> makeAllCommands(const CommandSetup &setup)
{
    QList<Command> commands = makeCommands(setup);
    const CustomCommands found =
        CustomCommands::read(setup.dataFolder, setup.options.commandsFile, specsOf(commands));
    if (!found.faults.isEmpty())
        return failure(found.faults.first().problem);
    const Result<CommandChoices> choices = CommandChoices::load(setup.dataFolder);
    if (!choices)
        return failure(choices.error());

    for (const CustomCommand &command : found.commands) {
        const CommandGrant grant = choices->grantOf(command);
        if (!grant.isEmpty() && setup.agentCanWrite(command.file)) {
            return failure(
                Tr::tr(
                    "%1 is granted the network or secrets, but the agent could rewrite it in %2. Move it out "
                    "of the workspace and the granted folders, or take the grant back.")
                    .arg(command.spec.name, command.folder()));
        }
        commands.append(
            CustomProgram::commandOf(std::make_shared<const CustomProgram>(command, grant, setup)));
    }
    return commands;
}

static Result<> copySkeleton(const QString &file, const QString &folder, const QString &name)
{
    QByteArray text = QResource(":/skeleton/" + file).uncompressedData();
    return saveUserFile(folder + '/' + file, text.replace("{{name}}", name.toUtf8()));
}

Result<> createCustomCommand(const QString &dataFolder, const QString &name, const QList<CommandSpec> &taken)
{
    if (!isCommandName(name))
        return failure(Tr::tr("A name is a letter and then up to 63 letters, digits or underscores."));
    if (const CommandSpec *other = findCommand(taken, name))
        return failure(Tr::tr("The name is taken by the command %1. Choose another.").arg(other->name));
    const QString path = commandsFolderIn(dataFolder) + '/' + name;
    if (QFileInfo::exists(path) || !makeDataFolder(dataFolder) || !QDir().mkpath(path))
        return failure(Tr::tr("The folder %1 is there already, or cannot be made.").arg(path));
    const QString folder = QFileInfo(path).canonicalFilePath();

    // A command that was deleted may have left its grant behind.
    Result<CommandChoices> choices = CommandChoices::load(dataFolder);
    if (!choices)
        return failure(choices.error());
    choices->setGrant({.spec = {name}, .file = folder + "/commands.json"}, {});
    choices->setOff(name, false);
    for (const Result<> &saved : {choices->save(dataFolder), copySkeleton("main.py", folder, name),
                                  copySkeleton("commands.json", folder, name)}) {
        if (!saved)
            return failure(saved.error());
    }
    return {};
}

bool isInDataFolder(const QString &dataFolder, const QString &file)
{
    const QString folder = QFileInfo(QFileInfo(file).path()).canonicalFilePath();
    return !file.isEmpty() && !folder.isEmpty()
           && QFileInfo(folder).path() == QFileInfo(commandsFolderIn(dataFolder)).canonicalFilePath();
}

Result<> deleteCustomCommands(const QString &dataFolder, const QString &file)
{
    QDir folder = QFileInfo(file).dir();
    if (!isInDataFolder(dataFolder, file) || !folder.removeRecursively())
        return failure(Tr::tr("The folder %1 could not be deleted.").arg(folder.path()));
    return {};
}

CommandResult testCustomCommand(const CustomCommand &command, const QString &arguments, CommandSetup setup,
                                const std::stop_token &stop)
{
    const QString text = arguments.trimmed();
    JsonParser parser(text);
    const QJsonObject given = text.startsWith('{') ? parser.parseObjectAt(0) : QJsonObject();
    if (parser.fault() != JsonParser::Fault::None || parser.position() < text.size())
        return CommandResult::failed(Tr::tr("The arguments must be one JSON object."));
    const Result<QJsonObject> args = checkArguments(command.spec, given);
    if (!args)
        return CommandResult::failed(args.error());
    const Result<CommandChoices> choices = CommandChoices::load(setup.dataFolder);
    if (!choices)
        return CommandResult::failed(choices.error());

    const QTemporaryDir scratch;
    const Result<Workspace> workspace = scratch.isValid() ? Workspace::open(scratch.path(), setup.dataFolder)
                                                          : failure(scratch.errorString());
    if (!workspace)
        return CommandResult::failed(workspace.error());
    setup.workspace = *workspace;
    const CustomProgram program(command, choices->grantOf(command), setup);
    if (const QString problem = program.sandboxProblem(); !problem.isEmpty())
        return CommandResult::failed(problem);
    return program.run(*args, stop);
}

} // namespace reins
