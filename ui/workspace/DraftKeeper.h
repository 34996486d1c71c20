#pragma once

#include <QThreadPool>
#include <QTimer>

#include <memory>

namespace reins {

class DraftFile;
class FileEditor;

/// Keeps a copy of an editor's text on disk while it has edits, so that they outlast a crash. It belongs to
/// the editor, and removes the copy when the editor is closed.
class DraftKeeper : public QObject
{
public:
    DraftKeeper(FileEditor *editor, std::shared_ptr<DraftFile> place);
    ~DraftKeeper() override;
    Q_DISABLE_COPY_MOVE(DraftKeeper)

private:
    void noteChange();
    void write();
    void remove();

    FileEditor *m_editor;
    std::shared_ptr<DraftFile> m_place;
    bool m_stored;
    QTimer m_delay;
    /// One thread, so that writing and removing keep their order.
    QThreadPool m_writer;
};

} // namespace reins
