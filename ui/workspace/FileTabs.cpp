#include "ui/workspace/FileTabs.h"

#include "ui/common/Theme.h"
#include "ui/common/ToolButton.h"
#include "ui/workspace/Draft.h"
#include "ui/workspace/DraftKeeper.h"
#include "ui/workspace/FileEditor.h"
#include "ui/workspace/FileView.h"
#include "util/Async.h"

#include <QEventLoop>
#include <QFileInfo>
#include <QMessageBox>
#include <QPointer>
#include <QTabBar>
#include <QTextDocument>
#include <QToolButton>

namespace reins {
namespace {

void waitForSave(const FileEditor *editor)
{
    QEventLoop loop;
    QObject::connect(editor, &FileEditor::stateChanged, &loop, &QEventLoop::quit);
    while (editor->isSaving() && loop.exec(QEventLoop::ExcludeUserInputEvents) == 0) {
    }
}

} // namespace

FileTabs::FileTabs(QWidget *parent)
    : QTabWidget(parent)
{
    setDocumentMode(true);
    setElideMode(Qt::ElideMiddle);
}

void FileTabs::setFolder(const QString &folder)
{
    m_folder = folder;
    closeUneditedExcept(nullptr);
    refreshTitles();
}

void FileTabs::keepDraftsIn(const QString &folder)
{
    m_draftFolder = folder;
    const auto found = inWorker([folder] { return DraftFile::claimAbandoned(folder); });
    onReady(found, this, [this](const QList<DraftFile::Abandoned> &drafts) {
        for (const auto &[place, draft] : drafts) {
            FileEditor *editor = addView(draft.file);
            editor->recover(draft.version);
            new DraftKeeper(editor, place);
        }
        if (!drafts.isEmpty())
            emit draftsRecovered();
    });
}

void FileTabs::open(const DiskFile &file, int line)
{
    int tab = 0;
    while (tab < count() && editorAt(tab)->file().absolutePath() != file.absolutePath())
        ++tab;
    if (tab == count()) {
        FileEditor *editor = addView(file);
        connect(editor, &FileEditor::loaded, this, [this, editor] { emit fileLoaded(editor); });
        if (!m_draftFolder.isEmpty())
            new DraftKeeper(editor, DraftFile::newIn(m_draftFolder));
    }
    setCurrentIndex(tab);
    if (line > 0)
        qobject_cast<FileView *>(currentWidget())->showLine(line);
    closeUneditedExcept(currentWidget());
    refreshTitles();
}

void FileTabs::saveCurrent()
{
    if (count() > 0)
        editorAt(currentIndex())->save();
}

void FileTabs::saveAll()
{
    for (int tab = 0; tab < count(); ++tab) {
        FileEditor *editor = editorAt(tab);
        if (editor->hasEdits())
            editor->save();
        waitForSave(editor);
    }
}

bool FileTabs::confirmClose()
{
    // Tabs can come and go while a question is open.
    QList<QPointer<QWidget>> views;
    for (int tab = 0; tab < count(); ++tab)
        views.append(widget(tab));
    return std::ranges::all_of(views, [this](QWidget *view) { return confirmClosing(view); });
}

FileEditor *FileTabs::editorAt(int tab) const
{
    return qobject_cast<FileView *>(widget(tab))->editor();
}

bool FileTabs::confirmClosing(QWidget *view)
{
    if (indexOf(view) < 0)
        return true;
    const QPointer<FileEditor> editor = editorAt(indexOf(view));
    waitForSave(editor);
    if (!editor || !editor->hasEdits())
        return true;

    setCurrentWidget(view);
    QMessageBox question(QMessageBox::Warning, tr("Unsaved edits"),
                         tr("Save your edits to %1?").arg(editor->file().relativePath),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    if (answer != QMessageBox::Save || !editor)
        return answer != QMessageBox::Cancel;
    editor->save();
    waitForSave(editor);
    return !editor || !editor->hasEdits();
}

FileEditor *FileTabs::addView(const DiskFile &file)
{
    auto *view = new FileView(file);
    connect(view, &FileView::fileRequested, this, [this](const DiskFile &linked) { open(linked); });
    connect(view->editor(), &FileEditor::stateChanged, this, &FileTabs::refreshTitles);

    QToolButton *close = makeIconButton(themedIcon("cross", Tone::Muted), tr("Close"), "closeFile");
    close->setAccessibleName(tr("Close %1").arg(file.relativePath));
    close->setIconSize({12, 12});
    connect(close, &QToolButton::clicked, this, [this, guarded = QPointer<QWidget>(view)] {
        if (confirmClosing(guarded) && indexOf(guarded) >= 0)
            closeView(guarded);
    });
    tabBar()->setTabButton(addTab(view, {}), QTabBar::RightSide, close);
    emit countChanged();
    return view->editor();
}

void FileTabs::closeView(QWidget *view)
{
    removeTab(indexOf(view));
    view->setParent(nullptr);
    view->deleteLater();
    emit countChanged();
}

void FileTabs::closeUneditedExcept(const QWidget *kept)
{
    for (int tab = count() - 1; tab >= 0; --tab) {
        if (widget(tab) != kept && !editorAt(tab)->hasEdits())
            closeView(widget(tab));
    }
}

void FileTabs::refreshTitles()
{
    for (int tab = 0; tab < count(); ++tab) {
        const FileEditor *editor = editorAt(tab);
        const DiskFile &file = editor->file();
        QString title = QFileInfo(file.relativePath).fileName();
        if (file.folder != m_folder)
            title = tr("%1 (in %2)").arg(title, QFileInfo(file.folder).fileName());
        if (editor->hasEdits())
            title += '*';
        setTabText(tab, title.replace('&', "&&"));
        setTabToolTip(tab, Qt::convertFromPlainText(file.absolutePath()));
        const bool troubled = editor->conflict() || !editor->saveError().isEmpty();
        setTabIcon(tab, troubled ? themedIcon("warning", Tone::Warning) : QIcon());
    }
}

} // namespace reins
