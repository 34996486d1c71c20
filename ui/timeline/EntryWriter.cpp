#include "ui/timeline/EntryWriter.h"

#include "ui/common/Bidi.h"
#include "ui/timeline/Colouring.h"
#include "ui/timeline/TimelinePictures.h"
#include "util/Tr.h"

#include <QFontDatabase>
#include <QFontMetricsF>
#include <QTextDocument>

namespace reins {

/// Or else a first word in Arabic or Hebrew would turn the label, the indent and the panel round.
static QTextBlockFormat leftToRightBlock()
{
    QTextBlockFormat block;
    block.setLayoutDirection(Qt::LeftToRight);
    return block;
}

static bool isColoured(TimelinePart::Style style)
{
    return style == TimelinePart::Style::Python || style == TimelinePart::Style::Diff;
}

static bool isMonospaced(TimelinePart::Style style)
{
    return style == TimelinePart::Style::Code || style == TimelinePart::Style::Live || isColoured(style);
}

/// How much of a part shows while it is folded.
static qsizetype foldedLength(const TimelinePart &part)
{
    if (part.style == TimelinePart::Style::Folded)
        return 0;
    const bool code = part.style == TimelinePart::Style::Code;
    const QStringView start = QStringView(part.text).left(code ? 500 : 4000);
    const int longestShown = isColoured(part.style) ? 20 : 60;
    qsizetype end = -1;
    for (int lines = code ? 6 : longestShown; lines > 0; --lines) {
        end = start.indexOf('\n', end + 1);
        if (end < 0)
            return start.size() - (!start.isEmpty() && start.back().isHighSurrogate() ? 1 : 0);
    }
    return end;
}

static QString endWhileFolded(const TimelinePart &part, QStringView text)
{
    return part.showsEnd ? text.right(300).toString().section('\n', -2) : QString();
}

EntryWriter::EntryWriter(const QTextCursor &cursor, const QPalette &palette, const QSet<QString> &unfolded)
    : m_cursor(cursor)
    , m_palette(palette)
    , m_unfolded(unfolded)
    , m_font(cursor.document()->defaultFont())
    , m_labelWidth(QFontMetricsF(m_font).horizontalAdvance(Tr::tr("Observation")) + (3 * panelPadding))
{
}

void EntryWriter::write(const TimelineEntry &entry, int row)
{
    writeHeading(entry, row == 0);
    for (qsizetype i = 0; i < entry.parts.size(); ++i)
        writePart(entry.parts[i], row, i);
}

void EntryWriter::writeHeading(const TimelineEntry &entry, bool first)
{
    const bool section = entry.level == TimelineEntry::Level::Section;
    QTextBlockFormat block = leftToRightBlock();
    if (!first)
        block.setTopMargin(section ? sectionGap : sectionGap / 2);
    if (section && !first)
        block.setProperty(ruleProperty, tint(Tone::Muted, 0.25F));
    m_cursor.insertBlock(block, {});

    QTextCharFormat title = entry.tone ? toned(*entry.tone) : QTextCharFormat();
    if (entry.level != TimelineEntry::Level::Aside)
        title.setFontWeight(QFont::Bold);
    if (section && m_font.pointSizeF() > 0)
        title.setFontPointSize(m_font.pointSizeF() * 1.1);
    writeText(isolatedProse(entry.title), title);

    const QString gap = "   ";
    if (!entry.detail.isEmpty()) {
        const bool item = entry.level == TimelineEntry::Level::Item;
        writeText(gap, {});
        writeText(item ? isolatedPath(entry.detail) : isolatedProse(entry.detail),
                  formatOf(item ? TimelinePart::Style::Code : TimelinePart::Style::Muted));
    }
    if (!entry.state.isEmpty())
        writeText(gap + entry.state, toned(entry.stateTone));
    if (!entry.spending.isEmpty())
        writeText(gap + entry.spending, toned(Tone::Muted));
    if (entry.request > 0) {
        writeText(gap, {});
        writeLink(Tr::tr("Inspect"), "request:" + QString::number(entry.request));
    }
    if (entry.opensStep > 0) {
        writeText(gap, {});
        writeLink(Tr::tr("Fork"), "fork:" + QString::number(entry.opensStep));
    }
}

void EntryWriter::writePart(const TimelinePart &part, int row, qsizetype position)
{
    startPart(part);
    if (part.style == TimelinePart::Style::File || !part.picture.isEmpty()) {
        if (part.style == TimelinePart::Style::File)
            writeLink(isolatedPath(part.text), QString("file:%1/%2").arg(row).arg(position));
        else
            writeText(isolatedPath(part.text), toned(Tone::Muted));
        if (!part.picture.isEmpty())
            leaveRoomForPicture(part);
        return;
    }
    if (part.style == TimelinePart::Style::Link) {
        writeLink(isolatedProse(part.text), part.link);
        return;
    }
    if (part.style == TimelinePart::Style::Cited) {
        writeText(isolatedProse(part.text.section('\n', 0, 0)) + '\n', {});
        writeText(part.text.section('\n', 1), toned(Tone::Muted));
        return;
    }
    QStringView text = part.text;
    while (!text.isEmpty() && text.back().isSpace())
        text.chop(1);
    const qsizetype folded = foldedLength(part);
    const QString end = endWhileFolded(part, text);
    if (folded + end.size() + (end.isEmpty() ? 0 : 1) >= text.size()) {
        writeStyled(text.toString(), part.style);
        return;
    }

    // A label, unlike a position, stays the same while a reply streams in.
    const QString link = QString("fold:%1/%2").arg(row).arg(qHash(part.label));
    const bool open = m_unfolded.contains(link);
    if (folded == 0) {
        writeLink(open ? Tr::tr("Hide") : Tr::tr("Show"), link);
        if (open)
            writeStyled('\n' + text.toString(), part.style);
        return;
    }
    writeStyled((open ? text : text.left(folded)).toString() + '\n', part.style);
    const qsizetype lines = text.count('\n') + 1;
    const QString more = text[folded] == '\n' ? Tr::tr("Show all %L1 lines").arg(lines) : Tr::tr("Show all");
    writeLink(open ? Tr::tr("Show less") : more, link);
    if (!open && !end.isEmpty())
        writeStyled('\n' + end, part.style);
}

void EntryWriter::startPart(const TimelinePart &part)
{
    const bool code = isMonospaced(part.style);
    const bool panel = code || part.style == TimelinePart::Style::Speech;
    QTextBlockFormat block = leftToRightBlock();
    const bool labelled = !part.label.isEmpty() || part.style == TimelinePart::Style::File;
    if (labelled) {
        block.setLeftMargin(m_labelWidth);
        block.setTextIndent(-m_labelWidth);
        block.setTabPositions({QTextOption::Tab(m_labelWidth, QTextOption::LeftTab)});
    } else if (panel) {
        block.setLeftMargin(panelPadding);
    }
    block.setRightMargin(panelPadding);
    block.setTopMargin(panel ? (2 * panelPadding) + 2 : panelPadding);
    if (panel) {
        block.setBottomMargin(2 * panelPadding);
        block.setProperty(panelProperty, tint(code ? Tone::Muted : Tone::Accent, 0.12F));
    }
    m_cursor.insertBlock(block, {});
    if (!labelled)
        return;
    const qreal room = m_labelWidth - (2 * panelPadding);
    writeText(QFontMetricsF(m_font).elidedText(part.label, Qt::ElideRight, room) + '\t', toned(Tone::Muted));
}

void EntryWriter::writeStyled(const QString &text, TimelinePart::Style style)
{
    const QTextCharFormat plain = formatOf(style);
    if (!isColoured(style)) {
        writeText(isMonospaced(style) ? isolatedCode(text) : isolatedProse(text), plain);
        return;
    }
    qsizetype written = 0;
    for (const TonedSpan &span : style == TimelinePart::Style::Diff ? diffSpans(text) : pythonSpans(text)) {
        QTextCharFormat format = plain;
        format.merge(toned(span.tone));
        writeText(text.sliced(written, span.start - written), plain);
        writeText(text.sliced(span.start, span.length), format);
        written = span.start + span.length;
    }
    writeText(text.sliced(written), plain);
}

void EntryWriter::leaveRoomForPicture(const TimelinePart &file)
{
    QTextBlockFormat block = leftToRightBlock();
    block.setLeftMargin(m_labelWidth);
    block.setTopMargin(panelPadding);
    block.setProperty(pictureProperty, file.picture);
    m_cursor.insertBlock(block, {});

    QImage clear(1, 1, QImage::Format_ARGB32);
    clear.fill(Qt::transparent);
    QTextImageFormat strut;
    strut.setName("strut");
    strut.setWidth(1);
    strut.setHeight(TimelinePictures::height);
    m_cursor.document()->addResource(QTextDocument::ImageResource, QUrl(strut.name()), clear);
    m_cursor.insertImage(strut);
}

void EntryWriter::writeText(QString text, const QTextCharFormat &format)
{
    // Line breaks stay inside the block, so that they keep its hanging indent and its panel.
    text.replace("\r\n", "\n");
    for (QChar &character : text) {
        if (character == '\n' || character == '\r' || character == QChar::ParagraphSeparator)
            character = QChar::LineSeparator;
    }
    m_cursor.insertText(text, format);
}

void EntryWriter::writeLink(const QString &text, const QString &link)
{
    QTextCharFormat format = toned(Tone::Accent);
    format.setFontUnderline(true);
    format.setUnderlineColor(tint(Tone::Accent, 0.45F));
    format.setAnchor(true);
    format.setAnchorHref(link);
    writeText(text, format);
}

QTextCharFormat EntryWriter::formatOf(TimelinePart::Style style) const
{
    if (style == TimelinePart::Style::Muted || style == TimelinePart::Style::Folded)
        return toned(Tone::Muted);
    if (style == TimelinePart::Style::Warning)
        return toned(Tone::Warning);
    QTextCharFormat format;
    if (isMonospaced(style)) {
        format.setFontFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
        format.setFontStyleHint(QFont::Monospace);
    }
    return format;
}

QTextCharFormat EntryWriter::toned(Tone tone) const
{
    QTextCharFormat format;
    format.setForeground(toneColor(m_palette, tone));
    return format;
}

QColor EntryWriter::tint(Tone tone, float strength) const
{
    QColor color = toneColor(m_palette, tone);
    color.setAlphaF(strength);
    return color;
}

} // namespace reins
