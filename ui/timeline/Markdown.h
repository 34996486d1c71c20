#pragma once

#include <QList>
#include <QString>

#include <optional>

namespace reins {

struct MarkdownSpan
{
    QString text;
    bool bold = false;
    bool italic = false;
    bool struck = false;
    bool code = false;
    /// The address of a link or a picture, as it was written.
    QString target;
};
using MarkdownText = QList<MarkdownSpan>;

struct MarkdownBlock
{
    enum class Kind : quint8 { Paragraph, Heading, Code, Table, Rule };

    Kind kind = Kind::Paragraph;
    /// The lists and quotations that it lies in.
    int depth = 0;
    bool quoted = false;
    /// The bullet or number, for the first block of a list's item.
    QString marker;
    int headingLevel = 0;
    QString language;
    /// A table's, row by row. Any other block has one.
    QList<MarkdownText> cells;
    QList<Qt::Alignment> columns;
};

inline constexpr qsizetype longestMarkdown = 16'000;

/// Markdown as models write it: line ends count, underscores are parts of names, and HTML is text. Gives
/// nothing for a text that is too long or too intricate to lay out within a frame.
std::optional<QList<MarkdownBlock>> parseMarkdown(const QString &text);

} // namespace reins
