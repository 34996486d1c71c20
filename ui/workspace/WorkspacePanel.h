#pragma once

#include "ui/common/SidePanel.h"

class QLabel;
class QStackedWidget;
class QTreeView;

namespace reins {

class FileTabs;
class WorkspaceModel;

/// A workspace's files above an editor. Unsaved edits stay open through changes of file and of folder, so the
/// window must ask confirmClose() before it closes.
class WorkspacePanel : public SidePanel
{
    Q_OBJECT

public:
    explicit WorkspacePanel(QWidget *parent = nullptr);

    void setRun(const RunSummary &run) override { setFolder(run.workspace); }
    void addEvents(const QList<Event> &events) override;

    /// Drops the marks. An empty path shows a placeholder.
    void setFolder(const QString &path);
    /// Takes the `changes` of a Files event.
    void markChanges(const QList<ListedChange> &changes);
    /// From now on, unsaved edits are copied there. Opens those that a crash left there.
    void keepDraftsIn(const QString &folder);
    void openFile(const QString &relativePath, int line = 0);
    [[nodiscard]] FileTabs *openFiles() const { return m_tabs; }
    /// Asks what to do with unsaved edits, if there are any. False means that the window must stay open.
    [[nodiscard]] bool confirmClose();

signals:
    void draftsRecovered();

private:
    QWidget *makeHeader();
    void setUpTree();
    void refreshPlaceholders();
    void selectOpenedFile();

    QString m_folder;
    /// A file to select once its folders have been listed.
    QString m_toSelect;
    WorkspaceModel *m_model;
    QLabel *m_title;
    QWidget *m_header;
    QTreeView *m_tree;
    QLabel *m_noFiles;
    QStackedWidget *m_upper;
    FileTabs *m_tabs;
    QStackedWidget *m_lower;
};

} // namespace reins
