#include "ui/workspace/MarkdownView.h"

#include "core/Async.h"
#include "core/Tr.h"
#include "ui/common/Theme.h"
#include "ui/workspace/Picture.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextLayout>
#include <QTextTable>
#include <QToolTip>

#include <numeric>
#include <ranges>

namespace reins {
namespace {

constexpr int markdownPictureLimit = 50;
constexpr int markdownPictureSide = 1000;

std::optional<DiskFile> workspaceFileAt(const DiskFile &from, const QUrl &link)
{
    if (!link.isRelative() || !link.host().isEmpty() || link.path().isEmpty())
        return std::nullopt;
    const DiskFile file = from.linked(link.path());
    return file.relativePath.section('/', 0, 0) == ".." ? std::nullopt : std::optional(file);
}

/// Makes a document on a worker thread. It leaves no picture for Qt to look up, since Qt would open any path.
struct MarkdownBuilder
{
    DiskFile file;
    QPalette palette;
    int width = 0;
    qreal density = 1;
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
        const QImage picture = loadPicture(QUrl(format.name()));
        if (picture.isNull()) {
            cursor.insertText(Tr::tr("[Picture not shown: %1]").arg(format.name().left(100)),
                              inkFormat(Tone::Muted));
            return;
        }
        format.setName("picture:" + QString::number(pictures));
        format.setWidth(std::min<qreal>(picture.deviceIndependentSize().width(), width));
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

/// Qt lays a long document out on a timer, in parts that double up to 200,000 characters. This takes over
/// each of that timer's turns, and lays out a small part.
class EvenLayout : public QObject
{
public:
    explicit EvenLayout(QAbstractTextDocumentLayout *layout)
        : QObject(layout)
        , m_layout(layout)
    {
        layout->installEventFilter(this);
    }

    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        if (event->type() != QEvent::Timer)
            return false;
        constexpr int partLength = 3000;
        const QTextDocument *document = m_layout->document();
        const QTextBlock next = firstWithoutLayout();
        const QTextBlock last = document->findBlock(next.position() + partLength);
        if (!next.isValid() || !last.isValid())
            return false;
        m_layout->blockBoundingRect(last);
        return hasLayout(next);
    }

private:
    static bool hasLayout(const QTextBlock &block) { return block.layout()->lineCount() > 0; }

    [[nodiscard]] QTextBlock firstWithoutLayout() const
    {
        const QTextDocument *document = m_layout->document();
        int low = 0;
        for (int high = document->blockCount(); low < high;) {
            const int middle = std::midpoint(low, high);
            if (hasLayout(document->findBlockByNumber(middle)))
                low = middle + 1;
            else
                high = middle;
        }
        return document->findBlockByNumber(low);
    }

    QAbstractTextDocumentLayout *m_layout;
};

} // namespace

MarkdownView::MarkdownView(DiskFile file, QWidget *parent)
    : QTextBrowser(parent)
    , m_file(std::move(file))
{
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, &MarkdownView::follow);
    connect(this, &QTextBrowser::highlighted, this, [this](const QUrl &link) {
        QToolTip::showText(QCursor::pos(),
                           link.isEmpty() ? QString() : Qt::convertFromPlainText(link.toDisplayString()),
                           this);
    });
}

void MarkdownView::showMarkdown(const QString &markdown)
{
    m_markdown = markdown;
    const MarkdownBuilder builder{m_file, palette(), std::max(200, width() - 48), devicePixelRatio()};
    const auto built = inWorker([builder, markdown, font = font(), home = thread()] {
        std::shared_ptr<QTextDocument> document(new QTextDocument, std::mem_fn(&QObject::deleteLater));
        document->setDefaultFont(font);
        MarkdownBuilder(builder).build(document.get(), markdown);
        document->moveToThread(home);
        return document;
    });
    onReady(built, this, [this, generation = ++m_generation](const std::shared_ptr<QTextDocument> &document) {
        if (generation != m_generation)
            return;
        const int scrolled = verticalScrollBar()->value();
        new EvenLayout(document->documentLayout());
        setDocument(document.get());
        m_document = document;
        verticalScrollBar()->setValue(scrolled);
    });
}

void MarkdownView::changeEvent(QEvent *event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !m_markdown.isEmpty())
        showMarkdown(m_markdown);
}

void MarkdownView::follow(const QUrl &link)
{
    if (link.scheme() == "http" || link.scheme() == "https")
        QDesktopServices::openUrl(link);
    else if (const auto file = workspaceFileAt(m_file, link))
        emit fileRequested(*file);
}

} // namespace reins
