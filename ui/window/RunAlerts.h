#pragma once

#include "events/Event.h"
#include "events/Hold.h"

#include <QHash>
#include <QTimer>

namespace reins {

class Notifier;
class RunFeed;
class RunListModel;

/// Tells the desktop when a listed run that the user is not watching waits for them, or has ended. A run has
/// one notification at most, which goes when they look at it.
class RunAlerts : public QObject
{
    Q_OBJECT

public:
    RunAlerts(const RunFeed *feed, const RunListModel *runs, QObject *parent);

    /// Empty while the window is not active, or shows no run.
    void setWatchedRun(const QString &run);

signals:
    void runWanted(const QString &run);

private:
    struct News
    {
        QString state;
        QString detail;
        /// Nothing for an ending.
        std::optional<qint64> hold;
    };

    void takeHold(const Hold &hold);
    void takeEvent(const Event &event);
    void queue(const QString &run, const News &news);
    void tell();

    const RunListModel *m_runs;
    QString m_dataFolder;
    QString m_watched;
    QHash<QString, News> m_untold;
    /// Runs that have a notification, and whether it is about a hold.
    QHash<QString, bool> m_told;
    /// Lets a burst end, and a run that has just been started come on show.
    QTimer m_settle;
    /// Made on first use.
    Notifier *m_notifier = nullptr;
};

} // namespace reins
