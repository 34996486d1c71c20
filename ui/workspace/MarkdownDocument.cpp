#include "ui/workspace/MarkdownDocument.h"

#include "ui/common/Theme.h"
#include "ui/workspace/Picture.h"
#include "util/Tr.h"

#include <QTextBlock>
#include <QTextDocument>
#include <QTextTable>
#include <QUrl>

#include <ranges>

namespace reins {
namespace {

constexpr int markdownPictureLimit = 50;
constexpr int markdownPictureSide = 1000;

struct MarkdownBuilder : MarkdownSetting
{
    int pictures = 0;

    void build(QTextDocument *document, const QString &markdown)
    {
        document->setUndoRedoEnabled(false);
        document->setMarkdown(markdown,
                              {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
        document->setDocumentMargin(12);
        for (QTextFrame *frame : document->rootFrame()->childFrames()) {
            if (auto *table = qobject_cast<QTextTable *>(frame))
                styleTable(table);
        }
        QList<std::tuple<int, int, QTextCharFormat>> spans;
        for (QTextBlock block = document->begin(); block.isValid(); block = block.next()) {
            styleBlock(block);
            for (auto part = block.begin(); !part.atEnd(); ++part) {
                const QTextFragment span = part.fragment();
                if (span.charFormat().isImageFormat() || span.charFormat().isAnchor())
                    spans.emplaceBack(span.position(), span.length(), span.charFormat());
            }
        }
        // From the end, so that a replacement moves none of those still to come.
        for (const auto &[position, length, format] : spans | std::views::reverse) {
            QTextCursor cursor(document);
            cursor.setPosition(position);
            cursor.setPosition(position + length, QTextCursor::KeepAnchor);
            if (format.isImageFormat())
                placePicture(cursor, format.toImageFormat());
            else
                cursor.mergeCharFormat(linkFormat());
        }
    }

    void styleTable(QTextTable *table) const
    {
        QTextTableFormat format = table->format();
        format.setBorderCollapse(true);
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBorderBrush(toneColor(palette, Tone::Muted));
        format.setCellSpacing(0);
        format.setCellPadding(4);
        format.setTopMargin(8);
        format.setBottomMargin(8);
        table->setFormat(format);
    }

    void styleBlock(const QTextBlock &block) const
    {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0) {
            format.setTopMargin(block.position() > 0 ? 12 : 0);
            format.setBottomMargin(6);
        } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(toneBackground(palette, Tone::Muted));
        } else {
            return;
        }
        QTextCursor(block).setBlockFormat(format);
    }

    [[nodiscard]] QTextCharFormat inkFormat(Tone tone) const
    {
        QTextCharFormat format;
        format.setForeground(toneColor(palette, tone));
        return format;
    }

    [[nodiscard]] QTextCharFormat linkFormat() const
    {
        QTextCharFormat format = inkFormat(Tone::Accent);
        format.setFontUnderline(true);
        return format;
    }

    void placePicture(QTextCursor &cursor, QTextImageFormat format)
    {
        QImage picture = loadPicture(QUrl(format.name()));
        if (picture.isNull()) {
            cursor.insertText(Tr::tr("[Picture not shown: %1]").arg(format.name().left(100)),
                              inkFormat(Tone::Muted));
            return;
        }
        format.setName("picture:" + QString::number(pictures));
        format.setWidth(std::min<qreal>(picture.deviceIndependentSize().width(), width));
        // A document drops pixels when it scales, which breaks up a chart's labels.
        if (const int pixels = qRound(format.width() * density); pixels < picture.width())
            picture = picture.scaledToWidth(pixels, Qt::SmoothTransformation);
        cursor.document()->addResource(QTextDocument::ImageResource, QUrl(format.name()), picture);
        cursor.setCharFormat(format);
    }

    QImage loadPicture(const QUrl &link)
    {
        const auto source = workspaceFileAt(file, link);
        if (!source || ++pictures > markdownPictureLimit)
            return {};
        return decodePicture(source->readBytes().value_or(QByteArray()),
                             qRound(markdownPictureSide * density), density)
            .value_or(QImage());
    }
};

} // namespace

void buildMarkdown(QTextDocument *document, const QString &markdown, const MarkdownSetting &setting)
{
    MarkdownBuilder{setting}.build(document, markdown);
}

std::optional<DiskFile> workspaceFileAt(const DiskFile &from, const QUrl &link)
{
    if (!link.isRelative() || !link.host().isEmpty() || link.path().isEmpty())
        return std::nullopt;
    const DiskFile file = from.linked(link.path());
    return file.relativePath.section('/', 0, 0) == ".." ? std::nullopt : std::optional(file);
}

} // namespace reins
