#pragma once

#include "trial/TrialFolder.h"

#include <QTimer>
#include <QWidget>

#include <stop_token>

class QDoubleSpinBox;
class QLabel;
class QProgressBar;
class QPushButton;

namespace reins {

class Banner;
class Engine;
class TrialView;
class ServerKeys;
class TemplateSaver;
namespace trial {
class TrialRunner;
}

/// A trial as it is read from its folder.
struct StoredTrial
{
    trial::TrialFolder folder;
    trial::Trial trial;
    trial::Results results;
};

/// One trial: its results, and the means to stop, resume or repeat it, and to improve or keep a prompt.
class TrialPage : public QWidget
{
    Q_OBJECT

public:
    TrialPage(Engine *engine, const ServerKeys *keys, const StoredTrial &stored, QWidget *parent = nullptr);
    ~TrialPage() override;
    Q_DISABLE_COPY_MOVE(TrialPage)

    void run();
    /// Takes in what another process has written.
    void takeStored(const trial::Results &results);
    [[nodiscard]] TrialView *view() const { return m_view; }

signals:
    void trialProposed(const reins::trial::Trial &trial);

private:
    void layOut();
    void fillMenus();
    void proposeAgain();
    void resume();
    void takeEnd();
    void refresh();
    void improve(const QString &variant);
    void askForCure();
    void showLessons();
    void adoptLessons();
    void keepCure();
    [[nodiscard]] Secrets secretsOf(const trial::Variant &variant) const;

    Engine *m_engine;
    const ServerKeys *m_keys;
    trial::TrialFolder m_folder;
    trial::Trial m_trial;
    /// Null unless it is running here.
    trial::TrialRunner *m_runner = nullptr;
    QTimer m_refresh;
    std::stop_source m_improving;
    QProgressBar *m_progress;
    QLabel *m_state;
    QDoubleSpinBox *m_budget;
    QPushButton *m_stop;
    QPushButton *m_resume;
    QPushButton *m_improve;
    QPushButton *m_keep;
    QPushButton *m_again;
    TemplateSaver *m_saver;
    Banner *m_notice;
    Banner *m_lessons;
    QPushButton *m_adoptLessons;
    TrialView *m_view;
};

} // namespace reins
