#pragma once

#include "prompts/LastingEdit.h"

#include <QObject>

class QDialog;

namespace reins {

class RewindDialog;
class RunSession;
class ServerKeys;
class TimelineView;

/// Opens the dialogs for rewind, fork and replay over one run's page, from its timeline's links or a menu.
class RewindTools : public QObject
{
    Q_OBJECT

public:
    RewindTools(RunSession *session, ServerKeys *keys, TimelineView *timeline, QWidget *page);

    /// 0 for the latest step that changed a file.
    void showChanges(int step = 0);
    /// The step is the first that the fork takes anew; 0 for the run's latest. The dialog is accepted once
    /// the fork has started.
    QDialog *fork(int step = 0, const QList<LastingEdit> &edits = {});
    /// Previews bringing one of this run's forks into its folder.
    void applyFork(const QString &fork);
    void replay();

signals:
    void forked(const QString &run);

private:
    RewindDialog *openRewind();

    RunSession *m_session;
    ServerKeys *m_keys;
    TimelineView *m_timeline;
    QWidget *m_page;
};

} // namespace reins
