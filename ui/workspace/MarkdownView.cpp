#include "ui/workspace/MarkdownView.h"

#include "ui/workspace/EvenLayout.h"
#include "ui/workspace/MarkdownDocument.h"
#include "util/Async.h"

#include <QDesktopServices>
#include <QEvent>
#include <QScrollBar>
#include <QToolTip>

namespace reins {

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
    const MarkdownSetting setting{m_file, palette(), std::max(200, width() - 48), devicePixelRatio()};
    const auto built = inWorker([setting, markdown, font = font(), home = thread()] {
        std::shared_ptr<QTextDocument> document(new QTextDocument, std::mem_fn(&QObject::deleteLater));
        document->setDefaultFont(font);
        buildMarkdown(document.get(), markdown, setting);
        document->moveToThread(home);
        return document;
    });
    onReady(built, this, [this, generation = ++m_generation](const std::shared_ptr<QTextDocument> &document) {
        if (generation != m_generation)
            return;
        const int scrolled = verticalScrollBar()->value();
        layOutEvenly(document.get());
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
