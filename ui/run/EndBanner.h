#pragma once

#include "agent/RunStatus.h"
#include "ui/common/Banner.h"

namespace reins {

class RunSession;

/// Says why a run is not running here, and offers the way on.
class EndBanner : public Banner
{
    Q_OBJECT

public:
    explicit EndBanner(RunSession *session, QWidget *parent = nullptr);

signals:
    void resumeWanted(int furtherSteps);
    void roundsWanted(int furtherRounds);
    void settingsWanted();
    void messageWanted();
    void folderWanted();
    void rerunWanted();
    void reviewWanted();
    void applyWanted();

private:
    void refresh();
    void showReason();

    RunSession *m_session;
    QPushButton *m_moreSteps;
    QPushButton *m_moreRounds;
    QPushButton *m_advise;
    QPushButton *m_settings;
    QPushButton *m_resume;
    QPushButton *m_review;
    QPushButton *m_apply;
    QPushButton *m_folder;
    QPushButton *m_rerun;
};

} // namespace reins
