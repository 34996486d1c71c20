#include "ui/window/RunAlerts.h"

#include "session/RunFeed.h"
#include "ui/common/StatusText.h"
#include "ui/desktop/Notifier.h"
#include "ui/runs/RunListModel.h"
#include "ui/settings/WindowSettings.h"

namespace reins {

static QString notificationLine(const QString &text, qsizetype longest)
{
    QString line = text.simplified();
    if (line.size() <= longest)
        return line;
    line.truncate(line.at(longest).isLowSurrogate() ? longest - 1 : longest);
    return line + u'…';
}

RunAlerts::RunAlerts(const RunFeed *feed, const RunListModel *runs, QObject *parent)
    : QObject(parent)
    , m_runs(runs)
    , m_dataFolder(feed->engine()->dataFolder())
    , m_settle(this)
{
    m_settle.setObjectName("alertDelay");
    m_settle.setSingleShot(true);
    m_settle.setInterval(std::chrono::milliseconds(400));
    connect(&m_settle, &QTimer::timeout, this, &RunAlerts::tell);
    connect(feed, &RunFeed::held, this, &RunAlerts::takeHold);
    connect(feed, &RunFeed::recorded, this, &RunAlerts::takeEvent);
    connect(feed, &RunFeed::released, this, [this](const QString &run, qint64 hold) {
        if (m_untold.value(run).hold == hold)
            m_untold.remove(run);
    });
}

void RunAlerts::setWatchedRun(const QString &run)
{
    m_watched = run;
    m_untold.remove(run);
    if (m_told.remove(run))
        m_notifier->withdraw(run);
}

void RunAlerts::takeHold(const Hold &hold)
{
    if (m_told.value(hold.run) || m_untold.value(hold.run).hold)
        return;
    QString detail;
    if (const auto *command = hold.as<HeldCommand>())
        detail = command->call.name;
    else if (const auto *asked = hold.as<Consultation>())
        detail = asked->question;
    queue(hold.run, {.state = waitingText(hold.kind()), .detail = detail, .hold = hold.id});
}

void RunAlerts::takeEvent(const Event &event)
{
    const auto *end = event.as<EndEvent>();
    if (!end || (end->status == RunStatus::Paused && end->cause == StopCause::User))
        return;
    const QString detail = end->status == RunStatus::Finished ? end->answer.value_or(QString()) : end->reason;
    queue(event.run, {.state = statusText(end->status), .detail = detail});
}

void RunAlerts::queue(const QString &run, const News &news)
{
    if (run == m_watched || !m_runs->indexOf(run).isValid())
        return;
    m_untold.insert(run, news);
    if (!m_settle.isActive())
        m_settle.start();
}

void RunAlerts::tell()
{
    const QHash<QString, News> untold = std::exchange(m_untold, {});
    if (untold.isEmpty() || !WindowSettings(m_dataFolder).notifies())
        return;
    if (!m_notifier) {
        m_notifier = Notifier::forThisDesktop(this);
        connect(m_notifier, &Notifier::clicked, this, &RunAlerts::runWanted);
    }
    for (const auto &[run, news] : untold.asKeyValueRange()) {
        const QString title = notificationLine(m_runs->summary(m_runs->indexOf(run)).title, 50);
        m_notifier->show(run, tr("%1: %2").arg(news.state, title), notificationLine(news.detail, 200));
        m_told.insert(run, news.hold.has_value());
    }
}

} // namespace reins
