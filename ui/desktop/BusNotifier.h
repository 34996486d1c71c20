#pragma once

#include "ui/desktop/Notifier.h"

#include <QHash>
#include <QQueue>

#include <functional>
#include <memory>

class QDBusMessage;

namespace reins {

/// org.freedesktop.Notifications, on the session bus.
class BusNotifier : public Notifier
{
    Q_OBJECT

public:
    explicit BusNotifier(QObject *parent);
    ~BusNotifier() override;
    Q_DISABLE_COPY_MOVE(BusNotifier)

    void show(const QString &key, const QString &title, const QString &body) override;
    void withdraw(const QString &key) override;

private slots:
    void takeAction(uint id);
    void takeClosing(uint id);

private:
    class Bus;

    void enqueue(const std::function<void()> &job);
    void startNextJob();
    /// `then` gets the reply's first value, which is null after an error.
    void call(const QDBusMessage &message, const std::function<void(const QVariant &)> &then);
    void notify(const QString &key, const QString &title, const QString &body);

    /// Null until the attempt to connect has ended.
    std::shared_ptr<Bus> m_bus;
    /// One at a time, since each may need the id that the one before it is given.
    QQueue<std::function<void()>> m_jobs;
    int m_callsUnderWay = 0;
    QHash<QString, uint> m_ids;
};

} // namespace reins
