#include "agent/Effects.h"
#include "commands/Blocking.h"
#include "commands/Families.h"
#include "commands/FileEdits.h"
#include "commands/SyntaxCheck.h"
#include "secrets/Hiding.h"
#include "secrets/SecretFiles.h"
#include "util/System.h"
#include "util/Tr.h"
#include "workspace/Diff.h"
#include "workspace/Rebuildable.h"
#include "workspace/WholeFile.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>

#include <filesystem>

namespace reins {

namespace {

using EditPlanner = Result<FileEdit> (*)(const Workspace &, const QJsonObject &, const KnownFile &);

/// For a file that is too large to have in memory, and shares its bytes with another.
Result<> appendToCopy(const QString &source, const QString &path, const QByteArray &bytes,
                      const WriteMode &manner)
{
    return fillWholeFile(
        path,
        [&](QFileDevice &copy) {
            QFile original(source);
            const bool done = original.open(QIODevice::ReadOnly) && copyFileBytes(original, copy)
                              && copy.seek(copy.size()) && copy.write(bytes) == bytes.size();
            return done ? Result<>() : failure(qt_error_string(errno));
        },
        manner);
}

/// For a file that is too large to copy each time.
Result<> appendInPlace(const QString &path, const QByteArray &bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered))
        return failure(file.errorString());
    const qint64 size = file.size();
    if (file.write(bytes) == bytes.size())
        return {};
    const QString reason = file.errorString();
    file.resize(size);
    return failure(reason);
}

Result<> removeFileOrEmptyFolder(const QString &path)
{
    std::error_code error;
    std::filesystem::remove(QFile::encodeName(path).constData(), error);
    if (error)
        return failure(QString::fromStdString(error.message()));
    return {};
}

Result<> makeFolders(const QString &path)
{
    std::error_code error;
    std::filesystem::create_directories(QFile::encodeName(path).constData(), error);
    if (error)
        return failure(QString::fromStdString(error.message()));
    return {};
}

QByteArray bytesAfter(const FileEdit &edit)
{
    return edit.action == FileEdit::Action::Append ? edit.before.bytes + edit.before.encode(edit.text)
                                                   : edit.before.encodeWhole(edit.text);
}

/// Gives a remark for the model, or nothing. A new file takes the old one's place, so a hard link from
/// outside the workspace keeps the old bytes.
Result<QString> applyEdit(const Workspace &workspace, const FileEdit &edit,
                          const std::function<Result<>()> &lastCheck)
{
    const QString path = workspace.absolute(edit.path);
    const QString source = workspace.source(edit.path);
    const auto checked = [&lastCheck](const auto &change) {
        const Result<> allowed = lastCheck();
        return allowed ? change() : allowed;
    };
    if (edit.action == FileEdit::Action::Remove) {
        const Result<> removed = source == path
                                     ? checked([&path] { return removeFileOrEmptyFolder(path); })
                                     : failure(QString("it is shared with another run. Use the shell"));
        return removed ? Result<QString>() : failure(removed.error());
    }
    const auto status = statusOf(path);
    const qsizetype links = status ? qsizetype(status->st_nlink) - 1 : 0;
    const QStringList otherNames = links > 0 ? otherNamesOf(workspace.root(), edit.path) : QStringList();
    Result<> done;
    if (const QString folder = QFileInfo(path).path(); !status && !QFileInfo(folder).isDir())
        done = checked([&folder] { return makeFolders(folder); });
    if (!done)
        return failure(done.error());

    const WriteMode manner{.lastCheck = lastCheck};
    if (edit.action != FileEdit::Action::Append || edit.before.isComplete())
        done = writeWholeFile(path, bytesAfter(edit), manner);
    else if (links == 0 && source == path)
        done = checked([&] { return appendInPlace(path, edit.before.encode(edit.text)); });
    else
        done = appendToCopy(source, path, edit.before.encode(edit.text), manner);
    for (const QString &name : otherNames) {
        if (done)
            done = linkOver(path, workspace.absolute(name));
    }
    if (!done)
        return failure(done.error());
    return links > otherNames.size() ? QString(" Its hard link outside the workspace keeps the old content.")
                                     : QString();
}

Result<CommandResult> runEdit(const CommandSetup &setup, const Result<FileEdit> &edit, const MayAct &mayAct,
                              const std::stop_token &stop)
{
    if (!edit)
        return failure(edit.error());
    bool wasOvertaken = false;
    const auto lastCheck = [&]() -> Result<> {
        if (!mayAct())
            return failure("its approval could not be recorded");
        // No snapshot has what the user saved while the disk kept this waiting.
        wasOvertaken = stampAt(setup.workspace.absolute(edit->path)) != edit->stamp;
        return wasOvertaken ? failure("somebody else has just changed it. Read it again") : Result<>();
    };
    const Result<QString> remark = applyEdit(setup.workspace, *edit, lastCheck);
    if (!remark) {
        return CommandResult{.ok = false,
                             .output =
                                 QString("%1 could not be changed: %2.").arg(edit->path, remark.error()),
                             .wasOvertaken = wasOvertaken};
    }

    CommandResult result{.output = edit->report + *remark};
    QString syntaxError;
    if (edit->action != FileEdit::Action::Remove && (edit->writesAll || edit->before.isComplete())) {
        // Many a .json file has comments, which its readers allow.
        const auto earlier = isJsonFile(edit->path) ? findJsonFault(edit->before.text) : std::nullopt;
        if (!earlier || !edit->before.text.contains(QRegularExpression(R"((^|\s)/[/*])")))
            syntaxError = findSyntaxError(setup, edit->path, edit->newText(), stop);
        if (!syntaxError.isEmpty())
            result.data["syntax_error"] = true;
        result.data["file"] =
            FileAccess{edit->writesAll ? FileAccess::Kind::Written : FileAccess::Kind::Edited, edit->path,
                       TextFile::versionOf(bytesAfter(*edit)), edit->before.version()}
                .toJson();
    }
    if (const QString warning = QString(edit->warning + u' ' + syntaxError).trimmed(); !warning.isEmpty())
        result.output += " Warning: " + warning;
    if (!edit->excerpt.isEmpty())
        result.output += ' ' + edit->excerpt;
    return result;
}

/// What the agent adds is never hidden, since the user must see all that they approve.
QString withoutItsSecrets(const QString &diff, const FileEdit &edit)
{
    if (!isSecretFile(edit.path))
        return diff;
    Redactor redactor;
    QList<Secret> secrets = secretsInFile(edit.path, edit.before.bytes);
    for (Secret &secret : secrets)
        secret.kind = secret.kind == Secret::Kind::KeyLine ? Secret::Kind::Distinctive : secret.kind;
    addSecrets(redactor, secrets);
    return redactor.text(diff);
}

CommandPreview previewEdit(const Result<FileEdit> &edit)
{
    constexpr qsizetype longestDiff = 1024LL * 1024;
    if (!edit)
        return {.warning = Tr::tr("This will fail: %1").arg(edit.error())};
    const TextFile &file = edit->before;
    const bool appends = edit->action == FileEdit::Action::Append;
    const QByteArray before = file.isComplete() ? file.text.toUtf8() : QByteArray();
    QString diff = unifiedDiff(before, (appends ? before : QByteArray()) + edit->text.toUtf8(), edit->path);

    QStringList warnings{edit->warning};
    if (!appends && (diff.size() > longestDiff || !file.isComplete() || file.binary)) {
        diff = unifiedDiff({}, edit->text.toUtf8(), edit->path);
        warnings.append(Tr::tr("The file's present %1 bytes are not shown.").arg(file.size));
    }
    return {.kind = diff.isEmpty() ? CommandPreview::Kind::None : CommandPreview::Kind::Diff,
            .text = withoutItsSecrets(diff, *edit),
            .fileName = edit->path,
            .warning = warnings.join(u' ').trimmed(),
            .fingerprint = edit->path.toUtf8() + ':' + file.fingerprint()};
}

Command editCommand(CommandSpec spec, const CommandSetup &setup, EditPlanner plan)
{
    const auto run = [setup, plan](const QJsonObject &args, Effects &effects, const MayAct &mayAct) {
        const KnownFile known = effects.knownFile(args.value("filename").toString());
        return blocking([setup, plan, known, mayAct](const QJsonObject &given, const std::stop_token &stop) {
            return runEdit(setup, plan(setup.workspace, given, known), mayAct, stop);
        })(args, effects);
    };
    return {.spec = std::move(spec),
            .commandClass = CommandClass::Change,
            .touches = Touches::NamedFile,
            .run = [run](const QJsonObject &args,
                         Effects &effects) { return run(args, effects, [] { return true; }); },
            .preview = [workspace = setup.workspace,
                        plan](const QJsonObject &args,
                              const KnownFile &known) { return previewEdit(plan(workspace, args, known)); },
            .runEarly = run};
}

} // namespace

QList<Command> writingCommands(const CommandSetup &setup)
{
    const ArgumentSpec filename{"filename", ArgumentSpec::Type::Path};
    const auto shownAs = [](const QString &verb, Command command) {
        command.spec.traits.verb = verb;
        command.spec.traits.shown = CommandTraits::Shown::AsDiff;
        return command;
    };
    return {
        shownAs(Tr::tr("Write"),
                editCommand({"write_to_file",
                             "Create a file with this text. An existing file loses all that it had.",
                             {filename, {"text"}},
                             {"write_file", "create_file"}},
                            setup, planWrite)),
        shownAs(Tr::tr("Append"), editCommand({"append_to_file",
                                               "Add text to the end of a file, and keep what it has.",
                                               {filename, {"text"}}},
                                              setup, planAppend)),
        shownAs(Tr::tr("Edit"),
                editCommand({"edit_file",
                             "Change part of a file: replace old, which occurs exactly once, with new.",
                             {filename, {"old"}, {"new"}}},
                            setup, planEdit)),
        shownAs(Tr::tr("Delete"),
                editCommand({"delete_file", "Delete a file.", {filename}}, setup, planDelete)),
    };
}

} // namespace reins
