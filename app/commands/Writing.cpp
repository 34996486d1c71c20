#include "commands/Blocking.h"
#include "commands/Families.h"
#include "commands/FileEdits.h"
#include "core/Tr.h"
#include "workspace/Diff.h"
#include "workspace/Scanner.h"
#include "workspace/WholeFile.h"

#include <QDir>
#include <QFile>

#include <filesystem>

namespace reins {

namespace {

using EditPlanner = Result<FileEdit> (*)(const Workspace &, const QJsonObject &);

Result<> replaceWholeFile(const QString &path, const QByteArray &bytes)
{
    std::error_code error;
    std::filesystem::create_directories(QFile::encodeName(QFileInfo(path).path()).constData(), error);
    if (error)
        return failure(QString::fromStdString(error.message()));
    return writeWholeFile(path, bytes);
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

Result<> applyEdit(const QString &path, const FileEdit &edit)
{
    if (edit.action == FileEdit::Action::Remove)
        return removeFileOrEmptyFolder(path);
    if (edit.action != FileEdit::Action::Append)
        return replaceWholeFile(path, edit.before.encodeWhole(edit.text));
    const QByteArray addition = edit.before.encode(edit.text);
    return edit.before.isComplete() ? writeWholeFile(path, edit.before.bytes + addition)
                                    : appendInPlace(path, addition);
}

Result<CommandResult> runEdit(const Workspace &workspace, const Result<FileEdit> &edit)
{
    if (!edit)
        return failure(edit.error());
    if (const Result<> done = applyEdit(workspace.absolute(edit->path), *edit); !done)
        return failure(QString("%1 could not be changed: %2.").arg(edit->path, done.error()));
    return CommandResult{.output = edit->warning.isEmpty() ? edit->report
                                                           : edit->report + " Warning: " + edit->warning};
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
    if (!appends && file.size > Scanner::largestFile)
        warnings.append(Tr::tr("It is too large for a snapshot, so this cannot be undone."));
    return {.kind = diff.isEmpty() ? CommandPreview::Kind::None : CommandPreview::Kind::Diff,
            .text = diff,
            .fileName = edit->path,
            .warning = warnings.join(u' ').trimmed(),
            .fingerprint = edit->path.toUtf8() + ':' + file.fingerprint()};
}

Command editCommand(CommandSpec spec, const Workspace &workspace, EditPlanner plan)
{
    return {
        .spec = std::move(spec),
        .commandClass = CommandClass::Change,
        .touches = Touches::NamedFile,
        .run = blocking([workspace, plan](const QJsonObject &args, const std::stop_token &) {
            return runEdit(workspace, plan(workspace, args));
        }),
        .preview = [workspace, plan](const QJsonObject &args) { return previewEdit(plan(workspace, args)); }};
}

} // namespace

QList<Command> writingCommands(const CommandSetup &setup)
{
    const ArgumentSpec filename{"filename", ArgumentSpec::Type::Path};
    return {
        editCommand({"write_to_file",
                     "Create a file, or replace all of it.",
                     {filename, {"text"}},
                     {"write_file", "create_file"}},
                    setup.workspace, planWrite),
        editCommand({"append_to_file", "Add text to the end of a file.", {filename, {"text"}}},
                    setup.workspace, planAppend),
        editCommand(
            {"edit_file", "Replace text that occurs exactly once in a file.", {filename, {"old"}, {"new"}}},
            setup.workspace, planEdit),
        editCommand({"delete_file", "Delete a file.", {filename}}, setup.workspace, planDelete),
    };
}

} // namespace reins
