#pragma once

#include "engine/rewind/Review.h"
#include "ui/common/SidePanel.h"

#include <QTimer>

class QComboBox;
class QLabel;

namespace reins {

class Banner;
class DiffView;
class TextTable;

/// One diff of all that the run, or its last turn, has changed, with undo by hunk and by file.
class ChangesPanel : public SidePanel
{
    Q_OBJECT

public:
    explicit ChangesPanel(Engine *engine, QWidget *parent = nullptr);

    void setRun(const RunSummary &run) override;
    void addEvents(const QList<Event> &events) override;

signals:
    void fileChosen(const QString &path, int line);

protected:
    /// The user may have edited files while the panel or the window was out of sight.
    bool event(QEvent *event) override;

private:
    [[nodiscard]] qint64 since() const;
    void reload();
    void showFiles(const QList<FileDiff> &files, qint64 since);
    void showFrom(qsizetype file);
    void askToUndo(qsizetype file, std::optional<int> hunk);
    void undo(const FileDiff &file, const RewindTarget &target);
    void report(const QString &problem);

    Engine *m_engine;
    QString m_run;
    /// The user's latest message.
    qint64 m_turnStart = 0;
    QList<FileDiff> m_files;
    qint64 m_shownSince = 0;
    qsizetype m_firstShown = 0;
    bool m_isLoading = false;
    bool m_isUndoing = false;
    QComboBox *m_scope;
    QLabel *m_total;
    QLabel *m_empty;
    Banner *m_notice;
    TextTable *m_list;
    DiffView *m_diff;
    QTimer m_pause;
};

} // namespace reins
