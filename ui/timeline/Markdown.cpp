#include "ui/timeline/Markdown.h"

#include "util/Tr.h"

#include <md4c.h>

namespace reins {

namespace {

QString textOfAttribute(const MD_ATTRIBUTE &attribute)
{
    return QString::fromUtf8(attribute.text, attribute.size);
}

/// Its callbacks give -1 to end the parse.
struct MarkdownReader
{
    using Kind = MarkdownBlock::Kind;

    int enterBlock(MD_BLOCKTYPE type, const void *detail)
    {
        switch (type) {
        case MD_BLOCK_QUOTE:
            ++quotes;
            break;
        case MD_BLOCK_UL:
            numbers.append(-1);
            break;
        case MD_BLOCK_OL:
            numbers.append(static_cast<const MD_BLOCK_OL_DETAIL *>(detail)->start);
            break;
        case MD_BLOCK_LI:
            enterItem(*static_cast<const MD_BLOCK_LI_DETAIL *>(detail));
            break;
        case MD_BLOCK_HR:
            begin(Kind::Rule);
            break;
        case MD_BLOCK_H:
            begin(Kind::Heading).headingLevel = int(static_cast<const MD_BLOCK_H_DETAIL *>(detail)->level);
            break;
        case MD_BLOCK_CODE:
            begin(Kind::Code).language =
                textOfAttribute(static_cast<const MD_BLOCK_CODE_DETAIL *>(detail)->lang).left(20);
            break;
        case MD_BLOCK_TABLE:
            begin(Kind::Table).cells.clear();
            break;
        case MD_BLOCK_TH:
            blocks.last().columns.append(
                std::array<Qt::Alignment, 4>{Qt::AlignLeft, Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight}
                    .at(static_cast<const MD_BLOCK_TD_DETAIL *>(detail)->align));
            [[fallthrough]];
        case MD_BLOCK_TD:
            blocks.last().cells.emplaceBack();
            break;
        default:
            break;
        }
        isInBlock = type == MD_BLOCK_H || type == MD_BLOCK_CODE || type == MD_BLOCK_TH || type == MD_BLOCK_TD;
        return spend(3);
    }

    void enterItem(const MD_BLOCK_LI_DETAIL &item)
    {
        marker = numbers.last() < 0 ? QString(u'•') : QString(QString::number(numbers.last()++) + u'.');
        if (item.is_task != 0)
            marker = item.task_mark == ' ' ? u'☐' : u'☑';
    }

    int leaveBlock(MD_BLOCKTYPE type)
    {
        isInBlock = false;
        if (type == MD_BLOCK_QUOTE)
            --quotes;
        else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
            numbers.removeLast();
        return 0;
    }

    int enterSpan(MD_SPANTYPE type, const void *detail)
    {
        MarkdownSpan style = styles.constLast();
        style.bold = style.bold || type == MD_SPAN_STRONG;
        style.italic = style.italic || type == MD_SPAN_EM;
        style.struck = style.struck || type == MD_SPAN_DEL;
        style.code = type == MD_SPAN_CODE;
        if (type == MD_SPAN_A)
            style.target = textOfAttribute(static_cast<const MD_SPAN_A_DETAIL *>(detail)->href);
        if (type == MD_SPAN_IMG)
            style.target = textOfAttribute(static_cast<const MD_SPAN_IMG_DETAIL *>(detail)->src);
        styles.append(style);
        if (type == MD_SPAN_IMG)
            return add(Tr::tr("Picture: "));
        return type == MD_SPAN_U ? add("_") : spend(1);
    }

    int leaveSpan(MD_SPANTYPE type)
    {
        styles.removeLast();
        return type == MD_SPAN_U ? add("_") : 0;
    }

    int takeText(MD_TEXTTYPE type, const QString &text)
    {
        return add(type == MD_TEXT_BR || type == MD_TEXT_SOFTBR ? QString(u'\n') : text);
    }

    MarkdownBlock &begin(Kind kind)
    {
        constexpr int deepest = 6;
        return blocks.emplaceBack(MarkdownBlock{.kind = kind,
                                                .depth = std::min(deepest, quotes + int(numbers.size())),
                                                .quoted = quotes > 0,
                                                .marker = std::exchange(marker, {}),
                                                .cells = {MarkdownText()}});
    }

    int add(const QString &text)
    {
        if (!std::exchange(isInBlock, true))
            begin(Kind::Paragraph);
        MarkdownText &cell = blocks.last().cells.last();
        const auto look = [](const MarkdownSpan &span) {
            return std::tie(span.bold, span.italic, span.struck, span.code, span.target);
        };
        if (cell.isEmpty() || look(cell.last()) != look(styles.last()))
            cell.append(styles.last());
        cell.last().text += text;
        return 0;
    }

    int spend(int cost)
    {
        budget -= cost;
        return budget < 0 ? -1 : 0;
    }

    QList<MarkdownBlock> blocks;
    QList<MarkdownSpan> styles{MarkdownSpan()};
    /// The next number of each open list, or -1 for bullets.
    QList<qint64> numbers;
    QString marker;
    int quotes = 0;
    bool isInBlock = false;
    int budget = 1500;
};

MarkdownReader &readerAt(void *pointer)
{
    return *static_cast<MarkdownReader *>(pointer);
}

} // namespace

std::optional<QList<MarkdownBlock>> parseMarkdown(const QString &text)
{
    // The parser takes quadratic time over brackets that do not close.
    constexpr qsizetype mostBrackets = 1000;
    if (text.size() > longestMarkdown || text.count(u'[') > mostBrackets)
        return std::nullopt;
    const MD_PARSER parser{
        .flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS | MD_FLAG_PERMISSIVEURLAUTOLINKS
                 | MD_FLAG_NOHTML | MD_FLAG_UNDERLINE,
        .enter_block = [](MD_BLOCKTYPE type, void *detail,
                          void *self) { return readerAt(self).enterBlock(type, detail); },
        .leave_block = [](MD_BLOCKTYPE type, void *, void *self) { return readerAt(self).leaveBlock(type); },
        .enter_span = [](MD_SPANTYPE type, void *detail,
                         void *self) { return readerAt(self).enterSpan(type, detail); },
        .leave_span = [](MD_SPANTYPE type, void *, void *self) { return readerAt(self).leaveSpan(type); },
        .text = [](MD_TEXTTYPE type, const MD_CHAR *bytes, MD_SIZE size,
                   void *self) { return readerAt(self).takeText(type, QString::fromUtf8(bytes, size)); }};
    const QByteArray bytes = text.toUtf8();
    MarkdownReader reader;
    if (md_parse(bytes.constData(), MD_SIZE(bytes.size()), &parser, &reader) != 0 || reader.budget < 0)
        return std::nullopt;
    return reader.blocks;
}

} // namespace reins
