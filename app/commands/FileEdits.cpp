#include "commands/FileEdits.h"

#include "commands/EditGuards.h"
#include "commands/Replacement.h"
#include "workspace/Walk.h"

#include <QDir>

namespace reins {

namespace {

/// The named file as it is now. It need not exist.
Result<FileEdit> beginEdit(const EditCall &call)
{
    if (call.file.name.trimmed().isEmpty() || call.file.name.endsWith(u'/'))
        return failure("The filename must name a file. Its folders are made as needed.");
    if (!call.file.target)
        return failure(call.file.target.error());
    const auto &[path, stamp] = *call.file.target;
    const QFileInfo info(call.workspace.source(path));
    if (!info.exists())
        return FileEdit{.path = path, .stamp = stamp};
    Result<TextFile> file = TextFile::read(info.filePath(), path);
    if (!file)
        return failure(file.error());
    // The mode counts too, so that a protected file stays so when Reins runs as root.
    if (!info.isWritable()
        || !(info.permissions() & (QFile::WriteOwner | QFile::WriteGroup | QFile::WriteOther)))
        return failure(QString("%1 is read-only.").arg(path));
    return FileEdit{.path = path, .stamp = stamp, .before = std::move(*file)};
}

/// A result cannot show its own closing tag, so a model copies that from a file in its escaped form.
QString textArgumentFor(const TextFile &file, const QJsonValue &argument)
{
    const QString escaped = "<\\/result";
    const bool wasEscaped = file.text.contains("</result") && !file.text.contains(escaped);
    return wasEscaped ? argument.toString().replace(escaped, "</result") : argument.toString();
}

Result<FileEdit> guarded(FileEdit edit, const QString &added, bool mayBeFirstPart = false)
{
    Result<> allowed = checkEncoding(edit, added);
    if (allowed)
        allowed = checkHasNoCutMark(edit, added);
    if (allowed)
        allowed = checkJsonStaysValid(edit, mayBeFirstPart);
    if (!allowed)
        return failure(allowed.error());
    return edit;
}

/// A model that meant to add or change one line then sees what else has gone.
QString removedLines(const FileEdit &edit)
{
    constexpr qsizetype mostShown = 8;
    constexpr qsizetype mostCharacters = 600;
    const QStringList now = QString(edit.text).remove(u'\r').split(u'\n');
    QStringList removed = edit.before.plainText().split(u'\n', Qt::SkipEmptyParts);
    removed.removeIf(
        [kept = QSet<QString>(now.begin(), now.end())](const QString &line) { return kept.contains(line); });
    if (removed.isEmpty())
        return {};
    const QString all = removed.join(u'\n');
    const QString shown = removed.mid(0, mostShown).join(u'\n').left(mostCharacters);
    return "It no longer has these lines:\n" + shown
           + (shown.size() < all.size() ? QString("\n[and more]") : QString());
}

bool endsInsideLine(const TextFile &file, const QString &path)
{
    QByteArray bytes = file.bytes;
    if (QFile whole(path); !file.isComplete() && whole.open(QIODevice::ReadOnly) && whole.seek(file.size - 4))
        bytes = whole.read(4);
    return !file.text.isEmpty() && !bytes.endsWith(file.encode("\n")) && !bytes.endsWith(file.encode("\r"));
}

/// Moves through the file's own text by so many characters of its plain text, in which \r\n is one.
qsizetype advanceInText(const QString &text, qsizetype position, qsizetype characters)
{
    for (; characters > 0; --characters)
        position += QStringView(text).sliced(position).startsWith(u"\r\n") ? 2 : 1;
    return position;
}

} // namespace

QString FileEdit::newText() const
{
    return action == Action::Append ? before.text + text : text;
}

QString warningOf(const Workspace &workspace, const FileEdit &edit)
{
    if (edit.before.exists || !edit.writesAll)
        return edit.lossWarning;
    if (edit.text.trimmed().isEmpty())
        return "The file is empty. If it is to hold anything, give that as the text.";
    const QFileInfo file(workspace.absolute(edit.path));
    // This is only a hint, and must not make every write into a vast folder slow.
    constexpr qsizetype mostCompared = 1000;
    const QByteArray bytes = file.fileName().toUtf8();
    const bool isAscii = bytes.size() == file.fileName().size();
    const QStringList alike = namesInFolder(file.path(), mostCompared, [&](const char *other) {
        return !isAscii || qstricmp(other, bytes.constData()) == 0;
    });
    const auto twin = std::ranges::find_if(alike, [name = file.fileName()](const QString &other) {
        return other.size() == name.size() && other.compare(name, Qt::CaseInsensitive) == 0;
    });
    return twin == alike.end()
               ? QString()
               : QString("This is a new file beside %1, whose name differs only in letter case.").arg(*twin);
}

Result<FileEdit> planWrite(const EditCall &call)
{
    const KnownFile &known = call.known;
    Result<FileEdit> edit = beginEdit(call);
    if (!edit)
        return edit;
    edit->text = edit->before.withLineEnds(textArgumentFor(edit->before, call.args.value("text")));
    edit->writesAll = true;
    edit->report =
        (edit->before.exists ? QString("Replaced %1 (%2 bytes).") : QString("Created %1 (%2 bytes)."))
            .arg(edit->path, QString::number(edit->before.encodeWhole(edit->text).size()));
    if (edit->before.exists)
        edit->lossWarning =
            edit->before.binary ? QString("The text takes the place of a binary file.") : lossWarning(*edit);
    if (!known.isOwn && known.firstUnseenLine == 0 && known.version == edit->before.version())
        edit->excerpt = removedLines(*edit);
    edit = guarded(*edit, edit->text, true);
    if (!edit)
        return edit;
    for (const auto check : {checkSeen, checkKeepsMost}) {
        if (const Result<> allowed = check(*edit, known); !allowed)
            return failure(allowed.error());
    }
    return edit;
}

Result<FileEdit> planAppend(const EditCall &call)
{
    const KnownFile &known = call.known;
    Result<FileEdit> edit = beginEdit(call);
    if (!edit || !edit->before.exists)
        return edit ? planWrite(call) : edit;
    const TextFile &file = edit->before;
    if (file.binary)
        return failure(QString("%1 is a binary file, so text cannot be added to it.").arg(edit->path));
    edit->action = FileEdit::Action::Append;
    edit->text = file.withLineEnds(call.args.value("text").toString());
    // Only a file that the agent is writing in parts may break off inside a line.
    const bool beginsLine =
        edit->text.isEmpty() || edit->text.startsWith(u'\n') || edit->text.startsWith(u'\r');
    const bool inParts = known.isOwn && known.version == file.version();
    if (!beginsLine && !inParts && endsInsideLine(file, call.workspace.source(edit->path)))
        edit->text.prepend(file.lineEnd);
    edit->report =
        QString("Appended %1 bytes to %2.").arg(QString::number(file.encode(edit->text).size()), edit->path);
    return guarded(*edit, edit->text);
}

Result<FileEdit> planEdit(const EditCall &call)
{
    Result<FileEdit> edit = beginEdit(call);
    if (!edit)
        return edit;
    const TextFile &file = edit->before;
    if (!file.exists)
        return failure(QString("%1 does not exist. Use write_to_file to create it.").arg(edit->path));
    if (file.binary)
        return failure(QString("%1 is a binary file, so it cannot be edited as text.").arg(edit->path));
    if (!file.isComplete())
        return failure(QString("%1 is over 16 MiB, too large to edit. Use a program.").arg(edit->path));
    if (file.lossy)
        return guarded(*edit, {});
    const QString old = textArgumentFor(file, call.args.value("old")).replace("\r\n", "\n");
    if (old.isEmpty())
        return failure("The old text is empty. Give the text to replace, or use append_to_file.");

    QString plain = file.plainText();
    const Result<Replacement> found =
        findReplacement(plain, old, textArgumentFor(file, call.args.value("new")), edit->path);
    if (!found)
        return failure(found.error());
    const qsizetype start = advanceInText(file.text, 0, found->start);
    const qsizetype end = advanceInText(file.text, start, found->length);
    edit->text = file.text.left(start) + file.withLineEnds(found->text) + file.text.mid(end);
    if (edit->text == file.text)
        return failure("The new text is the same as the old, so nothing was changed.");
    edit->report = QString("Edited %1.").arg(edit->path);
    edit->excerpt = "It now has, in "
                    + linesAround(plain.replace(found->start, found->length, found->text), found->start,
                                  found->text.size());
    edit->lossWarning = lossWarning(*edit);
    return guarded(*edit, found->text);
}

Result<FileEdit> planDelete(const EditCall &call)
{
    if (!call.file.itself)
        return failure(call.file.itself.error());
    const auto &[path, stamp] = *call.file.itself;
    if (path == ".")
        return failure("The workspace itself cannot be deleted.");
    FileEdit edit{.action = FileEdit::Action::Remove,
                  .path = path,
                  .stamp = stamp,
                  .report = QString("Deleted %1.").arg(path)};
    const QFileInfo info(call.workspace.absolute(path));
    if (info.isSymLink() || (info.exists() && !info.isFile()))
        return edit;
    Result<TextFile> file = TextFile::read(info.filePath(), path);
    if (!file)
        return failure(file.error());
    edit.before = std::move(*file);
    return edit;
}

} // namespace reins
