#pragma once

#include "trial/TrialFolder.h"

#include <QObject>

namespace reins {
class Engine;
}

namespace reins::trial {

class AttemptDriver;

/// Makes a trial's runs that are not judged yet, a few at a time. To give up, call stop() and wait for
/// finished(); destroying the engine will do too.
class TrialRunner : public QObject
{
    Q_OBJECT

public:
    /// The secrets are by variant.
    TrialRunner(Engine &engine, Trial trial, TrialFolder folder, QHash<QString, Secrets> secrets,
                QObject *parent = nullptr);

    /// After a failure, nothing is emitted.
    Result<> start();
    void stop();

    [[nodiscard]] const Results &results() const { return m_results; }
    [[nodiscard]] QList<qsizetype> running() const { return m_drivers.keys(); }
    /// Why it ended early. Empty if it did not, or was told to.
    [[nodiscard]] const QString &problem() const { return m_problem; }

signals:
    /// An attempt has started, spent something, or ended.
    void changed(qsizetype index);
    void attemptEnded(qsizetype index);
    void finished();

private:
    void fillJobs();
    /// For a bisection. False if it has none to add just now.
    bool addFork();
    void begin(qsizetype index);
    void keep(qsizetype index, const Attempt &attempt);
    void windDown(const QString &problem);
    void checkBudget();

    Engine &m_engine;
    Trial m_trial;
    TrialFolder m_folder;
    QHash<QString, Secrets> m_secrets;
    std::unique_ptr<QLockFile> m_lock;
    Results m_results;
    QList<qsizetype> m_waiting;
    QMap<qsizetype, AttemptDriver *> m_drivers;
    int m_outagesInARow = 0;
    bool m_isEnding = false;
    QString m_problem;
};

} // namespace reins::trial
