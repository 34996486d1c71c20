#include "ui/workspace/FileView.h"

#include "ui/common/FindBar.h"
#include "ui/common/Labels.h"
#include "ui/common/ToolButton.h"
#include "ui/common/WindowTabs.h"
#include "ui/workspace/ConflictBanner.h"
#include "ui/workspace/FileEditor.h"
#include "ui/workspace/MarkdownView.h"
#include "ui/workspace/Picture.h"
#include "ui/workspace/Sheet.h"
#include "ui/workspace/SheetView.h"
#include "util/Async.h"
#include "workspace/Diff.h"

#include <QBoxLayout>
#include <QStackedLayout>

namespace reins {
namespace {

constexpr int previewPictureSide = 2400;
constexpr qsizetype longestShownDifference = 1024LL * 1024;

bool isMarkdownName(const QString &name)
{
    return name.endsWith(".md", Qt::CaseInsensitive) || name.endsWith(".markdown", Qt::CaseInsensitive);
}

bool hasPreview(const QString &name)
{
    return isMarkdownName(name) || isPictureName(name) || delimiterForName(name);
}

/// Gives a function for a worker. The editor's text may have long lines in pieces, so it counts only if
/// edited.
auto contentReader(const FileEditor *editor)
{
    const auto edited = editor->hasEdits() ? std::optional(editor->utf8()) : std::nullopt;
    return
        [file = editor->file(), edited] { return edited ? Result<QByteArray>(*edited) : file.readBytes(); };
}

} // namespace

FileView::FileView(const DiskFile &file, QWidget *parent)
    : QWidget(parent)
    , m_editor(new FileEditor(file))
    , m_banner(new ConflictBanner(m_editor))
    , m_markdown(new MarkdownView(file))
    , m_picture(new PictureView)
    , m_sheet(new SheetView(file.relativePath))
    , m_difference(makeDiffViewer("fileDifference", tr("Difference from the disk")))
    , m_notice(makePlaceholder("fileNotice"))
    , m_pages(new QStackedLayout)
    , m_details(new QLabel)
    , m_widen(makeToolButton("add", tr("Open in a tab"), "widenSheet"))
    , m_preview(makeToolButton("eye", tr("Preview"), "previewFile"))
    , m_save(makeToolButton("save", tr("Save"), "saveFile"))
{
    m_editor->setObjectName("fileEditor");
    m_editor->setAccessibleName(file.relativePath);
    m_banner->setObjectName("fileBanner");
    m_markdown->setObjectName("markdownPreview");
    m_markdown->setAccessibleName(tr("Preview of %1").arg(file.relativePath));
    m_picture->setObjectName("picturePreview");
    m_picture->setAccessibleName(m_markdown->accessibleName());

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(m_banner);
    layout->addLayout(m_pages, 1);
    FindBar *finder = m_editor->makeFindBar();
    connect(finder, &FindBar::findWanted, m_preview, [this] { m_preview->setChecked(false); });
    layout->addWidget(finder);
    layout->addLayout(makeFooter());
    for (QWidget *page : QWidgetList{m_editor, m_markdown, m_picture, m_sheet, m_difference, m_notice})
        m_pages->addWidget(page);

    connect(m_editor, &FileEditor::loaded, this, &FileView::showPage);
    connect(m_editor, &FileEditor::stateChanged, this, [this] {
        refreshFooter();
        const auto &conflict = m_editor->conflict();
        if (m_banner->wantsDifference() && conflict && conflict->hash != m_comparedHash)
            showPage();
    });
    connect(m_banner, &ConflictBanner::differenceToggled, this, &FileView::showPage);
    connect(m_markdown, &MarkdownView::fileRequested, this, &FileView::fileRequested);
    refreshFooter();
}

void FileView::showLine(int line)
{
    if (m_editor->isLoading()) {
        connect(
            m_editor, &FileEditor::loaded, this, [this, line] { showLine(line); }, Qt::SingleShotConnection);
        return;
    }
    constexpr int linesAbove = 5;
    m_preview->setChecked(false);
    m_editor->setSelection(line, 0, line - 1, 0);
    m_editor->setFirstVisibleLine(std::max(0, line - 1 - linesAbove));
}

QLayout *FileView::makeFooter()
{
    const QString name = m_editor->file().relativePath;
    m_details->setForegroundRole(QPalette::PlaceholderText);
    m_details->setIndent(4);
    m_preview->setCheckable(true);
    m_preview->setChecked(hasPreview(name));
    m_save->setToolTip(
        tr("Save (%1)").arg(QKeySequence(QKeySequence::Save).toString(QKeySequence::NativeText)));
    connect(m_preview, &QToolButton::toggled, this, &FileView::showPage);
    m_widen->hide();
    connect(m_pages, &QStackedLayout::currentChanged, this,
            [this] { m_widen->setVisible(m_pages->currentWidget() == m_sheet); });
    connect(m_widen, &QToolButton::clicked, this, [this, name] {
        auto *wide = new SheetView(name);
        wide->setParent(window());
        wide->setAttribute(Qt::WA_DeleteOnClose);
        wide->setWindowTitle(name);
        wide->showSheet(m_shownSheet);
        WindowTabs::present(wide);
    });
    connect(m_save, &QToolButton::clicked, m_editor, &FileEditor::save);

    auto *footer = new QHBoxLayout;
    footer->addWidget(m_details, 1);
    footer->addWidget(m_widen);
    footer->addWidget(m_preview);
    footer->addWidget(m_save);
    return footer;
}

void FileView::refreshFooter()
{
    const DiskFile::Version base = m_editor->base().value_or(DiskFile::Version());
    const QString name = m_editor->file().relativePath;
    QStringList details;
    if (!base.hash.isEmpty())
        details << locale().formattedDataSize(base.size, 1);
    if (base.text && base.problem.isEmpty()) {
        static const QStringList lineEnds{"CRLF", "CR", "LF"};
        details
            << (base.bom
                    ? tr("%1 with BOM").arg(QLatin1StringView(QStringConverter::nameForEncoding(*base.bom)))
                    : QString("UTF-8"))
            << lineEnds.value(m_editor->eolMode());
    }
    m_details->setText(details.join(u" · "));
    m_preview->setVisible(base.text && hasPreview(name));
    m_save->setVisible(base.text.has_value());
    m_save->setEnabled(m_editor->hasEdits());
}

void FileView::showPage()
{
    ++m_generation;
    const auto &base = m_editor->base();
    if (!base || m_editor->isLoading())
        return;
    if (m_banner->wantsDifference()) {
        showDifference();
    } else if (isPictureName(m_editor->file().relativePath) && (m_preview->isChecked() || !base->text)) {
        showPicture();
    } else if (!base->text) {
        showNotice(base->problem);
    } else if (!m_preview->isChecked()) {
        m_pages->setCurrentWidget(m_editor);
    } else if (const std::optional<char> delimiter = delimiterForName(m_editor->file().relativePath)) {
        showSheet(*delimiter);
    } else if (m_editor->length() > MarkdownView::sizeLimit) {
        showNotice(tr("Files of up to %1 have a preview. Turn Preview off to see the text.")
                       .arg(locale().formattedDataSize(MarkdownView::sizeLimit, 0)));
    } else {
        m_pages->setCurrentWidget(m_markdown);
        m_markdown->showMarkdown(m_editor->text());
    }
}

void FileView::showPicture()
{
    const auto picture =
        inWorker([read = contentReader(m_editor), density = devicePixelRatio()]() -> Result<QImage> {
            const Result<QByteArray> bytes = read();
            return bytes ? decodePicture(*bytes, previewPictureSide, density) : failure(bytes.error());
        });
    onReady(picture, this, [this, generation = m_generation](const Result<QImage> &decoded) {
        if (generation != m_generation)
            return;
        m_picture->setPicture(decoded.value_or(QImage()));
        if (decoded)
            m_pages->setCurrentWidget(m_picture);
        else
            showNotice(decoded.error());
    });
}

void FileView::showSheet(char delimiter)
{
    const auto sheet = inWorker([read = contentReader(m_editor), delimiter]() -> Result<Sheet> {
        const Result<QByteArray> bytes = read();
        return bytes ? Sheet::read(*bytes, delimiter) : failure(bytes.error());
    });
    onReady(sheet, this, [this, generation = m_generation](const Result<Sheet> &parsed) {
        if (generation != m_generation)
            return;
        m_shownSheet = std::make_shared<const Sheet>(parsed.value_or(Sheet()));
        m_sheet->showSheet(m_shownSheet);
        if (parsed)
            m_pages->setCurrentWidget(m_sheet);
        else
            showNotice(parsed.error());
    });
}

void FileView::showDifference()
{
    const DiskFile::Version disk = m_editor->conflict().value_or(DiskFile::Version());
    m_comparedHash = disk.hash;
    const auto difference =
        inWorker([before = disk.text.value_or(QByteArray()), after = m_editor->utf8(),
                  path = m_editor->file().relativePath] { return unifiedDiff(before, after, path); });
    onReady(difference, this, [this, generation = m_generation](const QString &text) {
        if (generation != m_generation)
            return;
        const QString rest =
            text.size() > longestShownDifference ? '\n' + tr("The rest is too long to show.") : QString();
        m_difference->setText(tr("Lines with - are only on disk, lines with + only in your text.") + '\n'
                              + text.left(longestShownDifference) + rest);
        m_pages->setCurrentWidget(m_difference);
    });
}

void FileView::showNotice(const QString &text)
{
    m_notice->setText(text);
    m_pages->setCurrentWidget(m_notice);
}

} // namespace reins
