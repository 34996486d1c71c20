#include "commands/FileEdits.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace reins {

namespace {

/// The named file as it is now. It need not exist.
Result<FileEdit> beginEdit(const Workspace &workspace, const QJsonObject &args)
{
    const QString name = args.value("filename").toString();
    if (name.trimmed().isEmpty() || name.endsWith(u'/'))
        return failure("The filename must name a file. Its folders are made as needed.");
    const Result<QString> path = workspace.resolve(name);
    if (!path)
        return failure(path.error());
    const QFileInfo info(workspace.absolute(*path));
    if (!info.exists())
        return FileEdit{.path = *path};
    Result<TextFile> file = TextFile::read(info.filePath(), *path);
    if (!file)
        return failure(file.error());
    // The mode counts too, so that a protected file stays so when Reins runs as root.
    if (!info.isWritable()
        || !(info.permissions() & (QFile::WriteOwner | QFile::WriteGroup | QFile::WriteOther)))
        return failure(QString("%1 is read-only.").arg(*path));
    return FileEdit{.path = *path, .before = std::move(*file)};
}

QString lossyRefusal(const FileEdit &edit)
{
    return QString(
               "%1 has bytes that are not valid %2, and this change would damage it. Nothing was written. "
               "Convert the file first, with iconv for example.")
        .arg(edit.path, QLatin1String(QStringConverter::nameForEncoding(edit.before.encoding)));
}

/// A comment such as "... rest of the code unchanged", standing where that code should be.
bool hasStubComment(const QString &text)
{
    static const QRegularExpression stub(
        R"(^[ \t]*(#|//|/\*|<!--|--|;|\.\.\.|\x{2026}|\[|\().{0,60}?)"
        R"(\b((rest|remainder|remaining|everything else|other)\b.{0,60}\b(unchanged|same|as before|omitted|here))"
        R"(|rest of (the )?(code|file|document|script)|(existing|previous|unchanged) (code|content))\b)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    return stub.match(text).hasMatch();
}

QString lossWarning(const FileEdit &edit)
{
    constexpr qint64 worthAWarning = 200;
    if (edit.before.size == 0)
        return {};
    QStringList warnings;
    if (hasStubComment(edit.text) && !hasStubComment(edit.before.text))
        warnings.append("The new text says that the rest is unchanged, but what it leaves out is removed.");
    const qint64 size = edit.before.encodeWhole(edit.text).size();
    if (edit.before.size >= worthAWarning && size * 2 < edit.before.size)
        warnings.append(QString("The file shrinks from %1 to %2 bytes.").arg(edit.before.size).arg(size));
    return warnings.join(u' ');
}

/// Moves through the file's own text by so many characters of its plain text, in which \r\n is one.
qsizetype advanceInText(const QString &text, qsizetype position, qsizetype characters)
{
    for (; characters > 0; --characters)
        position += QStringView(text).sliced(position).startsWith(u"\r\n") ? 2 : 1;
    return position;
}

Result<QString> replaceOnce(const FileEdit &edit, QString old, const QString &replacement)
{
    const TextFile &file = edit.before;
    const QString plain = file.plainText();
    old.replace("\r\n", "\n");
    const QStringMatcher matcher(old);
    const qsizetype found = matcher.indexIn(plain);
    if (found < 0) {
        return failure(QString("The old text was not found in %1. Read the file, and copy the text exactly, "
                               "spaces included.")
                           .arg(edit.path));
    }
    if (matcher.indexIn(plain, found + 1) >= 0) {
        return failure(QString("The old text occurs more than once in %1. Include enough of the lines around "
                               "it to make it unique.")
                           .arg(edit.path));
    }
    const qsizetype start = advanceInText(file.text, 0, found);
    const qsizetype end = advanceInText(file.text, start, old.size());
    return file.text.left(start) + file.withLineEnds(replacement) + file.text.mid(end);
}

} // namespace

Result<FileEdit> planWrite(const Workspace &workspace, const QJsonObject &args)
{
    Result<FileEdit> edit = beginEdit(workspace, args);
    if (!edit)
        return edit;
    edit->text = edit->before.withLineEnds(args.value("text").toString());
    if (edit->before.lossy && edit->text.contains(QChar::ReplacementCharacter))
        return failure(lossyRefusal(*edit));
    edit->report =
        (edit->before.exists ? QString("Replaced %1 (%2 bytes).") : QString("Created %1 (%2 bytes)."))
            .arg(edit->path, QString::number(edit->before.encodeWhole(edit->text).size()));
    edit->warning =
        edit->before.binary ? QString("The text takes the place of a binary file.") : lossWarning(*edit);
    return edit;
}

Result<FileEdit> planAppend(const Workspace &workspace, const QJsonObject &args)
{
    Result<FileEdit> edit = beginEdit(workspace, args);
    if (!edit || !edit->before.exists)
        return edit ? planWrite(workspace, args) : edit;
    if (edit->before.binary)
        return failure(QString("%1 is a binary file, so text cannot be added to it.").arg(edit->path));
    edit->action = FileEdit::Action::Append;
    edit->text = edit->before.withLineEnds(args.value("text").toString());
    // ASCII reads the same in the legacy encoding that such a file probably has; anything else would not.
    const qsizetype size = edit->before.encode(edit->text).size();
    if (edit->before.lossy && size != edit->text.size())
        return failure(lossyRefusal(*edit));
    edit->report = QString("Appended %1 bytes to %2.").arg(QString::number(size), edit->path);
    return edit;
}

Result<FileEdit> planEdit(const Workspace &workspace, const QJsonObject &args)
{
    Result<FileEdit> edit = beginEdit(workspace, args);
    if (!edit)
        return edit;
    if (!edit->before.exists)
        return failure(QString("%1 does not exist. Use write_to_file to create it.").arg(edit->path));
    if (edit->before.binary)
        return failure(QString("%1 is a binary file, so it cannot be edited as text.").arg(edit->path));
    if (!edit->before.isComplete())
        return failure(QString("%1 is over 16 MiB, too large to edit. Use a program.").arg(edit->path));
    if (edit->before.lossy)
        return failure(lossyRefusal(*edit));
    const QString old = args.value("old").toString();
    if (old.isEmpty())
        return failure("The old text is empty. Give the text to replace, or use append_to_file.");

    const Result<QString> text = replaceOnce(*edit, old, args.value("new").toString());
    if (!text)
        return failure(text.error());
    edit->text = *text;
    edit->report = QString("Edited %1.").arg(edit->path);
    edit->warning = lossWarning(*edit);
    return edit;
}

Result<FileEdit> planDelete(const Workspace &workspace, const QJsonObject &args)
{
    const Result<QString> path = workspace.resolve(args.value("filename").toString(), LastLink::Keep);
    if (!path)
        return failure(path.error());
    if (*path == ".")
        return failure("The workspace itself cannot be deleted.");
    FileEdit edit{
        .action = FileEdit::Action::Remove, .path = *path, .report = QString("Deleted %1.").arg(*path)};
    const QFileInfo info(workspace.absolute(*path));
    if (info.isSymLink() || (info.exists() && !info.isFile()))
        return edit;
    Result<TextFile> file = TextFile::read(info.filePath(), *path);
    if (!file)
        return failure(file.error());
    edit.before = std::move(*file);
    return edit;
}

} // namespace reins
