#include "commands/EditGuards.h"

#include "commands/SyntaxCheck.h"
#include "util/TextPage.h"
#include "workspace/Diff.h"

#include <QRegularExpression>
#include <QSet>

namespace reins {

static QString changesSinceSeen(const FileEdit &edit, const KnownFile &known)
{
    constexpr qsizetype longestDiff = 3000;
    if (TextFile::versionOf(known.content) != known.version)
        return {};
    const QString diff = unifiedDiff(TextFile::fromBytes(known.content).plainText().toUtf8(),
                                     edit.before.plainText().toUtf8(), edit.path)
                             .section(u'\n', 2);
    if (diff.isEmpty())
        return {};
    return " This is what changed:\n"
           + (diff.size() > longestDiff ? diff.first(longestDiff) + "\n[and more]" : diff);
}

Result<> checkSeen(const FileEdit &edit, const KnownFile &known)
{
    const TextFile &file = edit.before;
    if (!known.mustBeSeen || file.size == 0 || file.bytes == file.encodeWhole(edit.text))
        return {};
    const QString refusal = "Nothing was written, because " + edit.path;
    if (file.binary || !file.isComplete())
        return failure(refusal
                       + " exists and cannot be read whole as text. If it is to go, delete it first.");
    if (known.version.isEmpty())
        return failure(
            refusal
            + " exists and you have not read it. Change a part of it with edit_file, or read it first.");
    if (known.hasSecrets && !known.isOwn) {
        return failure(
            refusal
            + " holds secrets that you were not shown, and they would be lost. Use append_to_file, "
              "or edit_file on the text around them.");
    }
    if (known.version != file.version()) {
        return failure(refusal
                       + " has changed since you saw it. Read it again, or change a part with edit_file."
                       + changesSinceSeen(edit, known));
    }
    if (known.firstUnseenLine > 0) {
        return failure(refusal
                       + QString(" has lines that you have not seen, from line %1, and they would be lost. "
                                 "Change a part of it with edit_file, or read the rest first.")
                             .arg(known.firstUnseenLine));
    }
    return {};
}

static QSet<QString> wordsOf(const QString &text)
{
    static const QRegularExpression gap(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
    const QStringList words = text.split(gap, Qt::SkipEmptyParts);
    return {words.begin(), words.end()};
}

Result<> checkKeepsMost(const FileEdit &edit, const KnownFile &known)
{
    if (!known.mustKeepMost || known.isOwn)
        return {};
    const QSet<QString> before = wordsOf(edit.before.text);
    if ((before & wordsOf(edit.text)).size() * 2 >= before.size())
        return {};
    return failure(
        QString("Nothing was written, because most of what %1 holds would be lost. To add to it, use "
                "append_to_file. To change a part, use edit_file. Only if all of it is to go, delete "
                "it first.")
            .arg(edit.path));
}

Result<> checkHasNoCutMark(const FileEdit &edit, const QString &added)
{
    const QString mark = cutMarkIn(added);
    if (mark.isEmpty() || edit.before.text.contains(mark))
        return {};
    return failure(
        QString("Nothing was written. The text has the note \"%1\", which shows that it is only a part "
                "of what you read. Change a part with edit_file, or copy a whole file with the shell.")
            .arg(mark));
}

/// What a Python, XML or HTML file says at its start, unless that is Unicode.
static QString declaredLegacyEncoding(const QString &path, const QString &text)
{
    static const QStringList endings{"py", "pyw", "rb", "xml", "svg", "xsl", "html", "htm", "xhtml"};
    if (!endings.contains(path.section(u'.', -1), Qt::CaseInsensitive))
        return {};
    constexpr qsizetype reach = 1024;
    static const QRegularExpression declaration(
        R"((?:\A(?:.*\n)?[ \t]*#.*coding[:=]|\A<\?xml[^>]*encoding=|<meta[^>]*charset=)[ \t"']*([\w.-]+))",
        QRegularExpression::CaseInsensitiveOption);
    const QString name = declaration.match(text.left(reach)).captured(1);
    return name.startsWith("utf", Qt::CaseInsensitive) ? QString() : name;
}

Result<> checkEncoding(const FileEdit &edit, const QString &added)
{
    const auto isAscii = [](const QString &text) {
        return std::ranges::all_of(text, [](QChar character) { return character.unicode() < 0x80; });
    };
    const TextFile &file = edit.before;
    // ASCII reads the same in the legacy encoding that such a file probably has; anything else would not.
    const bool addsAscii = file.encoding == QStringConverter::Utf8 && isAscii(added);
    if (file.lossy && !(edit.action == FileEdit::Action::Append && addsAscii)) {
        return failure(
            QString("%1 has bytes that are not valid %2, and this change would damage it. Nothing was "
                    "written. Convert the file first, with iconv for example.")
                .arg(edit.path, QLatin1String(QStringConverter::nameForEncoding(file.encoding))));
    }
    const QString declared = addsAscii || file.hasBom || !isAscii(file.text)
                                 ? QString()
                                 : declaredLegacyEncoding(edit.path, edit.newText());
    if (declared.isEmpty())
        return {};
    return failure(
        QString("%1 declares the encoding %2, but would be saved as UTF-8. Nothing was written. Declare "
                "UTF-8 first, or keep to ASCII.")
            .arg(edit.path, declared));
}

Result<> checkJsonStaysValid(const FileEdit &edit, bool mayBeFirstPart)
{
    if (!isJsonFile(edit.path) || edit.before.text.trimmed().isEmpty() || findJsonFault(edit.before.text))
        return {};
    const std::optional<JsonFault> fault = findJsonFault(edit.newText());
    if (!fault || (mayBeFirstPart && fault->isUnfinished))
        return {};
    return failure(QString("Nothing was changed, because %1 would no longer be valid JSON, in %2.")
                       .arg(edit.path, fault->description));
}

/// A comment such as "... rest of the code unchanged", standing where that code should be.
static bool hasStubComment(const QString &text)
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

} // namespace reins
