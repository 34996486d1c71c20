#include "agent/Effects.h"
#include "commands/Families.h"
#include "commands/FileEdits.h"
#include "commands/StagedEdit.h"
#include "util/Tr.h"
#include "workspace/Diff.h"

namespace reins {

namespace {

using EditPlanner = Result<FileEdit> (*)(const EditCall &);

CommandPreview previewEdit(const Workspace &workspace, const Result<FileEdit> &edit)
{
    constexpr qsizetype longestDiff = 1024LL * 1024;
    if (!edit)
        return {.warning = Tr::tr("This will fail: %1").arg(edit.error())};
    const TextFile &file = edit->before;
    const bool appends = edit->action == FileEdit::Action::Append;
    const QByteArray before = file.isComplete() ? file.text.toUtf8() : QByteArray();
    QString diff = unifiedDiff(before, (appends ? before : QByteArray()) + edit->text.toUtf8(), edit->path);

    QStringList warnings{warningOf(workspace, *edit)};
    if (!appends && (diff.size() > longestDiff || !file.isComplete() || file.binary)) {
        diff = unifiedDiff({}, edit->text.toUtf8(), edit->path);
        warnings.append(Tr::tr("The file's present %1 bytes are not shown.").arg(file.size));
    }
    return {.kind = diff.isEmpty() ? CommandPreview::Kind::None : CommandPreview::Kind::Diff,
            .text = diff,
            .fileName = edit->path,
            .warning = warnings.join(u' ').trimmed(),
            .fingerprint = edit->path.toUtf8() + ':' + file.fingerprint()};
}

Command editCommand(CommandSpec spec, const CommandSetup &setup, EditPlanner plan)
{
    const auto stage = [setup, plan](const QJsonObject &args, const NamedFile &file, Effects &effects) {
        return inWorker([setup, plan,
                         call = EditCall{setup.workspace, file, args, effects.knownFile(file.targetPath())},
                         stop = effects.stopToken()] { return stageEdit(setup, plan(call), stop); });
    };
    const auto run = [stage, workspace = setup.workspace](const QJsonObject &args, Effects &effects) {
        return finishStaged(stage(args, NamedFile::in(args, workspace), effects));
    };
    const auto preview = [workspace = setup.workspace, plan](const QJsonObject &args,
                                                             const KnownFile &known) {
        return previewEdit(workspace, plan({workspace, NamedFile::in(args, workspace), args, known}));
    };
    return {.spec = std::move(spec),
            .commandClass = CommandClass::Change,
            .touches = Touches::NamedFile,
            .run = run,
            .preview = preview,
            .stage = stage};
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
