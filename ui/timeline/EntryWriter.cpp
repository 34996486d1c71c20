#include "ui/timeline/EntryWriter.h"

#include "ui/common/Bidi.h"
#include "ui/timeline/MarkdownWriter.h"
#include "ui/timeline/TimelinePictures.h"
#include "util/Tr.h"

#include <QFontMetricsF>
#include <QTextDocument>

namespace reins {

using WrittenStyle = TimelinePart::Style;

static bool isMonospaced(WrittenStyle style)
{
    return style == WrittenStyle::Code || style == WrittenStyle::Live || style == WrittenStyle::Source
           || style == WrittenStyle::Tail;
}

/// How much of its start a part shows while it is folded.
static qsizetype foldedLength(const TimelinePart &part, QStringView text)
{
    if (part.style == WrittenStyle::Folded || part.style == WrittenStyle::Tail)
        return 0;
    const bool code = part.style == WrittenStyle::Code;
    const qsizetype usual = code ? 500 : 4000;
    const QStringView start = text.left(part.style == WrittenStyle::Answer ? longestMarkdown : usual);
    int lines = part.style == WrittenStyle::Answer ? 400 : 60;
    if (isMonospaced(part.style))
        lines = code ? 6 : 14;
    qsizetype end = -1;
    for (; lines > 0; --lines) {
        end = start.indexOf('\n', end + 1);
        if (end < 0)
            return start.size() - (!start.isEmpty() && start.back().isHighSurrogate() ? 1 : 0);
    }
    // A link should hide more than the line that it takes itself.
    return start.size() == text.size() && start.sliced(end).count(u'\n') <= 2 ? text.size() : end;
}

static QString endWhileFolded(const TimelinePart &part, QStringView text)
{
    if (part.style == WrittenStyle::Tail)
        return text.size() <= 800 && text.count(u'\n') < 8 ? text.toString()
                                                           : text.right(600).toString().section('\n', -6);
    return part.showsEnd ? text.right(300).toString().section('\n', -2) : QString();
}

EntryWriter::EntryWriter(StyledCursor cursor, const QSet<QString> &toggled, int row)
    : m_cursor(std::move(cursor))
    , m_toggled(toggled)
    , m_row(row)
    , m_font(m_cursor.document()->defaultFont())
    , m_labelWidth(QFontMetricsF(m_font).horizontalAdvance(Tr::tr("Observation"))
                   + (3 * StyledCursor::panelPadding))
{
}

void EntryWriter::write(const TimelineEntry &entry)
{
    writeHeading(entry);
    for (qsizetype i = 0; i < entry.parts.size(); ++i) {
        if (!entry.parts[i].isDetail || isOpen(detailsFold()))
            writePart(entry.parts[i], i);
    }
}

void EntryWriter::writeHeading(const TimelineEntry &entry)
{
    const bool section = entry.level == TimelineEntry::Level::Section;
    QTextBlockFormat block = StyledCursor::leftToRightBlock();
    if (m_row > 0)
        block.setTopMargin(section ? sectionGap : 8);
    if (section && m_row > 0)
        block.setProperty(StyledCursor::ruleProperty, m_cursor.tint(Tone::Muted, 0.2F));
    m_cursor.insertBlock(block, {});

    const auto writeArrow = [this](bool open, const QString &fold) {
        m_cursor.writeQuietLink(QString(open ? u'▾' : u'▸'), fold);
        m_cursor.write(" ");
    };
    if (section && entry.opensStep > 0)
        writeArrow(!m_toggled.contains(stepFoldOf(m_row)), stepFoldOf(m_row));
    else if (std::ranges::any_of(entry.parts, &TimelinePart::isDetail))
        writeArrow(isOpen(detailsFold()), detailsFold());

    QTextCharFormat title = entry.tone ? m_cursor.toned(*entry.tone) : QTextCharFormat();
    if (entry.level != TimelineEntry::Level::Aside)
        title.setFontWeight(QFont::Bold);
    m_cursor.write(isolatedProse(entry.title), title);

    const QString gap = "   ";
    const QTextCharFormat muted = m_cursor.toned(Tone::Muted);
    if (!entry.detail.isEmpty()) {
        m_cursor.write(gap);
        if (entry.level == TimelineEntry::Level::Item)
            m_cursor.writeWithPaths(isolatedPath(entry.detail), StyledCursor::monospaced());
        else
            m_cursor.write(isolatedProse(entry.detail), muted);
    }
    if (!entry.state.isEmpty())
        m_cursor.write(gap + entry.state, m_cursor.toned(entry.stateTone));
    if (!entry.spending.isEmpty())
        m_cursor.write(gap + entry.spending, muted);
    const auto offer = [&](const QString &text, const QString &kind, qint64 number) {
        m_cursor.write(gap);
        m_cursor.writeQuietLink(text, timelineLink(kind, QString::number(number)));
    };
    if (entry.request > 0)
        offer(Tr::tr("Inspect"), "request", entry.request);
    if (entry.opensStep > 0)
        offer(Tr::tr("Fork"), "fork", entry.opensStep);
    if (!entry.parts.isEmpty() && entry.parts.first().style == WrittenStyle::Answer)
        offer(Tr::tr("Copy answer"), "answer", m_row);
}

void EntryWriter::writePart(const TimelinePart &part, qsizetype position)
{
    const bool isPlain = part.style != WrittenStyle::File && part.style != WrittenStyle::Link
                         && part.style != WrittenStyle::Cited;
    if (isPlain && part.picture.isEmpty()) {
        writeFoldable(part);
        return;
    }
    if (part.continuesLine && !m_cursor.blockFormat().hasProperty(StyledCursor::pictureProperty)) {
        m_cursor.write("   ");
        m_cursor.writeQuietLink(part.text, part.link);
        return;
    }
    startPart(part);
    if (part.style == WrittenStyle::File) {
        m_cursor.writeLink(isolatedPath(part.text), QString("file:%1/%2").arg(m_row).arg(position));
    } else if (part.style == WrittenStyle::Link) {
        m_cursor.writeLink(isolatedProse(part.text), part.link);
    } else if (part.style == WrittenStyle::Cited) {
        m_cursor.write(isolatedProse(part.text.section('\n', 0, 0)) + '\n');
        m_cursor.write(part.text.section('\n', 1), m_cursor.toned(Tone::Muted));
    } else {
        m_cursor.write(isolatedPath(part.text), m_cursor.toned(Tone::Muted));
    }
    if (!part.picture.isEmpty())
        leaveRoomForPicture(part);
}

void EntryWriter::writeFoldable(const TimelinePart &part)
{
    QStringView text = part.text;
    while (!text.isEmpty() && text.back().isSpace())
        text.chop(1);
    const qsizetype folded = foldedLength(part, text);
    const QString end = endWhileFolded(part, text);
    if (folded + end.size() + (end.isEmpty() ? 0 : 1) >= text.size()) {
        writeBody(part, text.toString());
        return;
    }

    // A label, unlike a position, stays the same while a reply streams in.
    const QString link = QString("fold:%1/%2").arg(m_row).arg(qHash(part.label));
    const bool open = isOpen(link);
    const bool hidesLines = part.style == WrittenStyle::Tail ? text.contains(u'\n') : text[folded] == '\n';
    const QString more =
        hidesLines ? Tr::tr("Show all %L1 lines").arg(text.count('\n') + 1) : Tr::tr("Show all");
    if (part.style == WrittenStyle::Folded) {
        startPart(part);
        m_cursor.writeLink(open ? Tr::tr("Hide") : Tr::tr("Show"), link);
    } else {
        if (folded == 0) {
            startPart(part);
        } else {
            writeBody(part, (open ? text : text.left(folded)).toString());
            m_cursor.write("\n");
        }
        m_cursor.writeLink(open ? Tr::tr("Show less") : more, link);
    }
    if (open && folded == 0)
        writeStyled('\n' + text.toString(), part);
    else if (!open && !end.isEmpty())
        writeStyled('\n' + end, part);
}

void EntryWriter::startPart(const TimelinePart &part, bool mayHavePanel)
{
    constexpr int padding = StyledCursor::panelPadding;
    QTextBlockFormat block = StyledCursor::leftToRightBlock();
    const bool labelled = !part.label.isEmpty() || part.style == WrittenStyle::File;
    if (labelled) {
        block.setLeftMargin(m_labelWidth);
        block.setTextIndent(-m_labelWidth);
        block.setTabPositions({QTextOption::Tab(m_labelWidth, QTextOption::LeftTab)});
    }
    block.setRightMargin(padding);
    block.setTopMargin(padding);
    if (mayHavePanel && (isMonospaced(part.style) || part.style == WrittenStyle::Speech))
        m_cursor.makePanel(block, part.style == WrittenStyle::Speech ? Tone::Accent : Tone::Muted);
    m_cursor.insertBlock(block, {});
    if (labelled)
        m_cursor.write(
            QFontMetricsF(m_font).elidedText(part.label, Qt::ElideRight, m_labelWidth - (2 * padding)) + '\t',
            m_cursor.toned(Tone::Muted));
}

void EntryWriter::writeBody(const TimelinePart &part, const QString &text)
{
    const auto blocks = part.isMarkdown ? parseMarkdown(text) : std::nullopt;
    if (!blocks || blocks->isEmpty()) {
        startPart(part);
        writeStyled(text, part);
        return;
    }
    if (!part.label.isEmpty() || opensWithParagraph(*blocks))
        startPart(part, blocks->size() == 1 && opensWithParagraph(*blocks));
    writeMarkdown(m_cursor, *blocks, part.label.isEmpty() ? 0 : m_labelWidth);
}

void EntryWriter::writeStyled(const QString &text, const TimelinePart &part)
{
    if (part.style == WrittenStyle::Source)
        m_cursor.writeCode(isolatedCode(text), part.language);
    else if (isMonospaced(part.style))
        m_cursor.writeWithPaths(isolatedCode(text), StyledCursor::monospaced());
    else if (part.style == WrittenStyle::Muted || part.style == WrittenStyle::Folded)
        m_cursor.write(isolatedProse(text), m_cursor.toned(Tone::Muted));
    else
        m_cursor.write(isolatedProse(text), part.style == WrittenStyle::Warning
                                                ? m_cursor.toned(Tone::Warning)
                                                : QTextCharFormat());
}

void EntryWriter::leaveRoomForPicture(const TimelinePart &file)
{
    QTextBlockFormat block = StyledCursor::leftToRightBlock();
    block.setLeftMargin(m_labelWidth);
    block.setTopMargin(StyledCursor::panelPadding);
    block.setProperty(StyledCursor::pictureProperty, file.picture);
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

} // namespace reins
