#pragma once

#include "ui/editor/CodeEditor.h"
#include "ui/workspace/DiskFile.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace reins {

/// An editor that stays in step with a file. While it has no edits it follows the disk. With edits, a change
/// on disk becomes a conflict(), which lasts until the user chooses keepMine(), keepBoth() or takeDisk().
class FileEditor : public CodeEditor
{
    Q_OBJECT

public:
    explicit FileEditor(DiskFile file, QWidget *parent = nullptr);

    [[nodiscard]] const DiskFile &file() const { return m_file; }
    /// The version that the text came from. Absent until the first read ends.
    [[nodiscard]] const std::optional<DiskFile::Version> &base() const { return m_base; }
    [[nodiscard]] const std::optional<DiskFile::Version> &conflict() const { return m_conflict; }
    /// Why the last save failed, if it did.
    [[nodiscard]] QString saveError() const { return m_saveError; }
    /// Why the last copy of the edits could not be kept, if it could not.
    [[nodiscard]] QString draftError() const { return m_draftError; }
    [[nodiscard]] bool hasEdits() const { return m_unwritten || (!isLoading() && isModified()); }
    [[nodiscard]] bool isLoading() const { return !m_base || m_feedTimer.isActive(); }
    [[nodiscard]] bool isSaving() const { return m_saving; }
    [[nodiscard]] bool isRecovered() const { return m_recovered; }

    /// For a new editor: takes the text as unsaved edits to the version that the rest describes.
    void recover(const DiskFile::Version &draft);
    void setDraftError(const QString &error);
    void save();
    void keepMine();
    void keepBoth();
    void takeDisk();

signals:
    void stateChanged();
    void loaded();
    void copySaved(const QString &name);

private:
    void noteChangeOnDisk();
    void readDisk();
    void reconcile(const DiskFile::Version &version);
    void load(const DiskFile::Version &version);
    void feed();
    void write(const DiskFile::Version &expected);
    void beginSaving();
    void endSaving(const QString &error);

    DiskFile m_file;
    std::optional<DiskFile::Version> m_base;
    std::optional<DiskFile::Version> m_conflict;
    QString m_saveError;
    QString m_draftError;
    /// Scintilla's save point is set when a save begins. This covers for it until the save succeeds.
    bool m_unwritten = false;
    bool m_recovered = false;
    bool m_saving = false;
    bool m_saveAgain = false;
    bool m_reading = false;
    /// Counts saves, so that a read which began before one is not believed after it.
    int m_saves = 0;

    QFileSystemWatcher m_watcher;
    QTimer m_readTimer;
    QTimer m_feedTimer;
    int m_topLine = 0;
    long m_caret = 0;
};

} // namespace reins
