#pragma once

#include "trial/RunTrial.h"
#include "trial/TrialFolder.h"

#include <QWidget>

class QComboBox;
class QPushButton;
class QStackedWidget;

namespace reins {

class Banner;
class Engine;
class ServerKeys;
class TrialPage;

/// Every trial of the data folder, one at a time. It is not modal, and closing it stops no trial.
class TrialsTab : public QWidget
{
    Q_OBJECT

public:
    /// A trial file begins from the saved settings, or from the defaults if those have no model.
    TrialsTab(Engine *engine, ServerKeys *keys, const RunOptions *defaults, QWidget *parent);

    void present();
    // Each asks before it starts anything.
    void tryFile(const QString &path);
    void tryRun(const QString &run, const trial::ProposedEdit &proposed = {});
    void bisect(const QString &run);

signals:
    void runWanted(const QString &run);
    void comparisonWanted(const QString &runA, const QString &runB, int step);

private:
    void chooseFile();
    void offerRun(const RunSummary &run, const trial::ProposedEdit &proposed);
    void offer(const trial::Trial &trial, int lastStep = 0);
    /// Shows the trial in that folder, or else the one that was shown, or else the newest.
    void listTrials(const QString &wanted = {});
    void askToDelete();
    void remove(const trial::TrialFolder &folder);
    void showChosen();

    Engine *m_engine;
    ServerKeys *m_keys;
    const RunOptions *m_defaults;
    QList<trial::TrialFolder> m_folders;
    QComboBox *m_chooser;
    Banner *m_problem;
    QPushButton *m_delete;
    Banner *m_question;
    QStackedWidget *m_stack;
    /// By folder.
    QHash<QString, TrialPage *> m_pages;
    /// The folder of a new trial, until its page is made.
    QString m_toRun;
};

} // namespace reins
