#include "ui/timeline/StyledCursor.h"

#include "ui/timeline/Colouring.h"
#include "workspace/Paths.h"

#include <QDir>
#include <QFontDatabase>
#include <QRegularExpression>
#include <QUrl>

namespace reins {

QString timelineLink(const QString &kind, const QString &target)
{
    return kind + u':' + QString::fromLatin1(QUrl::toPercentEncoding(target));
}

QString targetOfLink(const QUrl &link)
{
    return link.path(QUrl::FullyDecoded);
}

StyledCursor::StyledCursor(const QTextCursor &cursor, const QPalette &palette, QString workspace)
    : QTextCursor(cursor)
    , m_palette(palette)
    , m_workspace(std::move(workspace))
{
}

QTextBlockFormat StyledCursor::leftToRightBlock()
{
    QTextBlockFormat block;
    block.setLayoutDirection(Qt::LeftToRight);
    return block;
}

QTextCharFormat StyledCursor::monospaced()
{
    QTextCharFormat format;
    format.setFontFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
    format.setFontStyleHint(QFont::Monospace);
    return format;
}

QTextCharFormat StyledCursor::toned(Tone tone) const
{
    QTextCharFormat format;
    format.setForeground(toneColor(m_palette, tone));
    return format;
}

QColor StyledCursor::tint(Tone tone, float strength) const
{
    QColor color = toneColor(m_palette, tone);
    color.setAlphaF(strength);
    return color;
}

void StyledCursor::makePanel(QTextBlockFormat &block, Tone tone) const
{
    block.setLeftMargin(std::max<qreal>(block.leftMargin(), panelPadding));
    block.setTopMargin((2 * panelPadding) + 2);
    block.setBottomMargin(2 * panelPadding);
    block.setProperty(panelProperty, tint(tone, 0.1F));
}

void StyledCursor::write(QString text, const QTextCharFormat &format)
{
    // Line breaks stay inside the block, so that they keep its hanging indent and its panel.
    text.replace("\r\n", "\n");
    for (QChar &character : text) {
        if (character == '\n' || character == '\r' || character == QChar::ParagraphSeparator)
            character = QChar::LineSeparator;
    }
    insertText(text, format);
}

QString StyledCursor::linkToFile(QString path, int line)
{
    constexpr int mostLookedFor = 40;
    if (m_workspace.isEmpty() || ++m_filesLookedFor > mostLookedFor)
        return {};
    path = QDir(m_workspace).relativeFilePath(QDir::cleanPath(QDir(m_workspace).filePath(path)));
    return isPlainlyWithin(m_workspace, path) && QFileInfo(m_workspace + u'/' + path).isFile()
               ? timelineLink("open", QString::number(line) + u':' + path)
               : QString();
}

void StyledCursor::writeWithPaths(const QString &text, const QTextCharFormat &format)
{
    static const QRegularExpression path(
        R"((?<![\w./-])([\w./-]{1,200}\.[A-Za-z]\w{0,9})(?![\w/])(?:(?::|", line )(\d{1,7}))?)",
        QRegularExpression::UseUnicodePropertiesOption);
    qsizetype written = 0;
    for (const QRegularExpressionMatch &match : path.globalMatch(text.left(20'000))) {
        const QString link = linkToFile(match.captured(1), match.captured(2).toInt());
        if (link.isEmpty())
            continue;
        write(text.sliced(written, match.capturedStart() - written), format);
        writeLink(match.captured(), link, format);
        written = match.capturedEnd();
    }
    write(text.sliced(written), format);
}

void StyledCursor::writeCode(const QString &code, const QString &language)
{
    const QTextCharFormat plain = monospaced();
    qsizetype written = 0;
    for (const TonedSpan &span : codeSpans(code, language)) {
        QTextCharFormat format = plain;
        format.merge(toned(span.tone));
        if (language == "diff" && span.tone != Tone::Muted)
            format.setBackground(toneBackground(m_palette, span.tone));
        write(code.sliced(written, span.start - written), plain);
        write(code.sliced(span.start, span.length), format);
        written = span.start + span.length;
    }
    write(code.sliced(written), plain);
}

void StyledCursor::writeLink(const QString &text, const QString &link, QTextCharFormat format)
{
    format.merge(toned(Tone::Accent));
    format.setFontUnderline(true);
    format.setUnderlineColor(tint(Tone::Accent, 0.45F));
    format.setAnchor(true);
    format.setAnchorHref(link);
    write(text, format);
}

void StyledCursor::writeQuietLink(const QString &text, const QString &link)
{
    QTextCharFormat format = toned(Tone::Muted);
    format.setFontUnderline(text.size() > 1);
    format.setUnderlineColor(tint(Tone::Muted, 0.3F));
    format.setAnchor(true);
    format.setAnchorHref(link);
    write(text, format);
}

} // namespace reins
