#include "ui/timeline/MarkdownWriter.h"

#include "ui/common/Bidi.h"
#include "util/Tr.h"

#include <QFontMetricsF>
#include <QRegularExpression>
#include <QTextDocument>
#include <QTextTable>
#include <QUrl>

namespace reins {

using BlockKind = MarkdownBlock::Kind;

static void writeMarkdownLink(StyledCursor &cursor, const MarkdownSpan &span, QTextCharFormat format)
{
    static const QRegularExpression place(R"(^(.*?)(?:(?::|#L)(\d{1,7}))?$)");
    const QUrl url(span.target);
    if ((url.scheme() == "http" || url.scheme() == "https") && !url.host().isEmpty()) {
        const QString address = url.toString(QUrl::FullyEncoded);
        format.setToolTip(Qt::convertFromPlainText(address));
        cursor.writeLink(isolatedPath(span.text), timelineLink("web", address), format);
        // The words of a link may claim any site.
        if (span.text != address || !url.userInfo().isEmpty())
            cursor.write(" (" + url.host(QUrl::FullyEncoded) + u')', cursor.toned(Tone::Muted));
        return;
    }
    const QRegularExpressionMatch match = place.match(QUrl::fromPercentEncoding(span.target.toUtf8()));
    if (const QString link = cursor.linkToFile(match.captured(1), match.captured(2).toInt()); !link.isEmpty())
        cursor.writeLink(span.text, link, format);
    else
        cursor.write(isolatedProse(span.text + " (" + span.target.left(200) + u')'), format);
}

static void writeSpans(StyledCursor &cursor, const MarkdownText &spans, const QTextCharFormat &base)
{
    for (const MarkdownSpan &span : spans) {
        QTextCharFormat format = base;
        if (span.code) {
            format.merge(StyledCursor::monospaced());
            format.setBackground(cursor.tint(Tone::Muted, 0.14F));
        }
        if (span.bold)
            format.setFontWeight(QFont::Bold);
        format.setFontItalic(span.italic);
        format.setFontStrikeOut(span.struck);
        if (span.target.isEmpty())
            cursor.writeWithPaths(span.code ? isolatedCode(span.text) : isolatedProse(span.text), format);
        else
            writeMarkdownLink(cursor, span, format);
    }
}

static void writeTable(StyledCursor &cursor, const MarkdownBlock &block, qreal margin)
{
    const int columns = std::max(1, int(block.columns.size()));
    QTextTableFormat format;
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(cursor.tint(Tone::Muted, 0.35F));
    format.setCellSpacing(0);
    format.setCellPadding(4);
    format.setLeftMargin(margin);
    format.setTopMargin(8);
    QTextTable *table = cursor.insertTable(std::max(1, int(block.cells.size()) / columns), columns, format);
    for (int place = 0; place < table->rows() * columns; ++place) {
        cursor.setPosition(table->cellAt(place / columns, place % columns).firstPosition());
        QTextBlockFormat cell = StyledCursor::leftToRightBlock();
        cell.setAlignment(block.columns.value(place % columns));
        cursor.setBlockFormat(cell);
        QTextCharFormat ink;
        ink.setFontWeight(place < columns ? QFont::Bold : QFont::Normal);
        writeSpans(cursor, block.cells.value(place), ink);
    }
    // A table is always followed by a block.
    cursor.setPosition(table->lastPosition() + 1);
    QTextBlockFormat gap;
    gap.setLineHeight(2, QTextBlockFormat::FixedHeight);
    cursor.setBlockFormat(gap);
}

static void writeCodeBlock(StyledCursor &cursor, const MarkdownBlock &block)
{
    QString code = block.cells.first().value(0).text;
    if (code.endsWith(u'\n'))
        code.chop(1);
    if (!block.language.isEmpty())
        cursor.write(block.language + "   ", cursor.toned(Tone::Muted));
    cursor.writeQuietLink(Tr::tr("Copy"), timelineLink("copy", code));
    cursor.write("\n");
    cursor.writeCode(isolatedCode(code), block.language);
}

static void startMarkdownBlock(StyledCursor &cursor, const MarkdownBlock &block, qreal margin, bool continues)
{
    const qreal indent = QFontMetricsF(cursor.document()->defaultFont()).height() * 1.5;
    QTextBlockFormat format = continues ? cursor.blockFormat() : StyledCursor::leftToRightBlock();
    const qreal left = margin + (block.depth * indent);
    if (continues) {
        // The label hangs in the margin, before the marker.
        format.setTextIndent(format.textIndent() - (left - format.leftMargin()));
        format.setTabPositions(format.tabPositions() << QTextOption::Tab(left, QTextOption::LeftTab));
    } else {
        format.setTopMargin(block.marker.isEmpty() ? 8 : 2);
        format.setRightMargin(StyledCursor::panelPadding);
        format.setTextIndent(block.marker.isEmpty() ? 0 : -indent);
        format.setTabPositions(
            {QTextOption::Tab(block.marker.isEmpty() ? 2 * indent : indent, QTextOption::LeftTab)});
    }
    format.setLeftMargin(left);
    if (block.kind == BlockKind::Code)
        cursor.makePanel(format, Tone::Muted);
    else if (block.kind == BlockKind::Rule)
        format.setProperty(StyledCursor::ruleProperty, cursor.tint(Tone::Muted, 0.25F));
    if (block.kind == BlockKind::Heading || block.kind == BlockKind::Rule)
        format.setTopMargin(14);
    if (continues)
        cursor.setBlockFormat(format);
    else
        cursor.insertBlock(format, {});
    if (!block.marker.isEmpty())
        cursor.write(block.marker + u'\t', cursor.toned(Tone::Muted));
}

bool opensWithParagraph(const QList<MarkdownBlock> &blocks)
{
    return !blocks.isEmpty() && blocks.first().kind == BlockKind::Paragraph;
}

void writeMarkdown(StyledCursor &cursor, const QList<MarkdownBlock> &blocks, qreal margin)
{
    for (bool continues = opensWithParagraph(blocks); const MarkdownBlock &block : blocks) {
        if (block.kind == BlockKind::Table) {
            writeTable(cursor, block, margin);
            continue;
        }
        if (!continues || block.depth > 0)
            startMarkdownBlock(cursor, block, margin, continues);
        continues = false;
        QTextCharFormat ink = block.quoted ? cursor.toned(Tone::Muted) : QTextCharFormat();
        if (block.kind == BlockKind::Heading) {
            ink.setFontWeight(QFont::Bold);
            ink.setProperty(QTextFormat::FontSizeAdjustment, block.headingLevel <= 2 ? 1 : 0);
        }
        if (block.kind == BlockKind::Code)
            writeCodeBlock(cursor, block);
        else
            writeSpans(cursor, block.cells.first(), ink);
    }
}

} // namespace reins
