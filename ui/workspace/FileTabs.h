#pragma once

#include "ui/workspace/DiskFile.h"

#include <QTabWidget>

namespace reins {

class FileEditor;

/// The file that was opened last, beside every file that has unsaved edits.
class FileTabs : public QTabWidget
{
    Q_OBJECT
    Q_MOC_INCLUDE("ui/workspace/FileEditor.h")

public:
    explicit FileTabs(QWidget *parent = nullptr);

    /// Closes the files that have no edits. Those of other folders that stay say where they are from.
    void setFolder(const QString &folder);
    /// From now on, edits are copied there. Opens those that a crash left there.
    void keepDraftsIn(const QString &folder);
    /// Line 0 leaves the place as it is.
    void open(const DiskFile &file, int line = 0);
    void saveCurrent();
    /// Returns once each file with edits has been saved, or has failed to be.
    void saveAll();
    /// Asks about each file with edits. False when the user cancels or a save fails.
    [[nodiscard]] bool confirmClose();

signals:
    void countChanged();
    /// Its text is now that of the disk.
    void fileLoaded(reins::FileEditor *editor);
    void draftsRecovered();

private:
    [[nodiscard]] FileEditor *editorAt(int tab) const;
    [[nodiscard]] bool confirmClosing(QWidget *view);
    FileEditor *addView(const DiskFile &file);
    void closeView(QWidget *view);
    void closeUneditedExcept(const QWidget *kept);
    void refreshTitles();

    QString m_folder;
    QString m_draftFolder;
};

} // namespace reins
