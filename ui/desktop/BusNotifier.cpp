#include "ui/desktop/BusNotifier.h"

#include "util/Async.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QGuiApplication>
#include <QUuid>

namespace reins {

static constexpr QLatin1String notificationService("org.freedesktop.Notifications");
static constexpr QLatin1String notificationPath("/org/freedesktop/Notifications");

static QDBusMessage notificationCall(const QString &method, const QVariantList &arguments = {})
{
    QDBusMessage message =
        QDBusMessage::createMethodCall(notificationService, notificationPath, notificationService, method);
    message.setArguments(arguments);
    return message;
}

/// A connection of our own. Making it blocks.
class BusNotifier::Bus
{
public:
    Bus()
        : m_name(QUuid::createUuid().toString())
        , m_connection(connectAs(m_name))
    {
    }
    ~Bus() { QDBusConnection::disconnectFromBus(m_name); }
    Q_DISABLE_COPY_MOVE(Bus)

    QDBusConnection &connection() { return m_connection; }

private:
    static QDBusConnection connectAs(const QString &name)
    {
        // libdbus would read this variable only once in a process.
        const QString address = qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS");
        return address.isEmpty() ? QDBusConnection::connectToBus(QDBusConnection::SessionBus, name)
                                 : QDBusConnection::connectToBus(address, name);
    }

    QString m_name;
    QDBusConnection m_connection;
};

Notifier *Notifier::forThisDesktop(QObject *parent)
{
    return new BusNotifier(parent);
}

BusNotifier::BusNotifier(QObject *parent)
    : Notifier(parent)
{
    onReady(inWorker([] { return std::make_shared<Bus>(); }), this, [this](const std::shared_ptr<Bus> &bus) {
        m_bus = bus;
        // Naming the sender would make Qt look it up, and block.
        bus->connection().connect({}, notificationPath, notificationService, "ActionInvoked", this,
                                  SLOT(takeAction(uint)));
        bus->connection().connect({}, notificationPath, notificationService, "NotificationClosed", this,
                                  SLOT(takeClosing(uint)));
        startNextJob();
    });
}

BusNotifier::~BusNotifier()
{
    for (const uint id : std::as_const(m_ids))
        m_bus->connection().send(notificationCall("CloseNotification", {id}));
}

void BusNotifier::show(const QString &key, const QString &title, const QString &body)
{
    enqueue([this, key, title, body] {
        call(notificationCall("GetCapabilities"), [this, key, title, body](const QVariant &capabilities) {
            if (capabilities.isValid())
                notify(key, title,
                       capabilities.toStringList().contains("body-markup") ? body.toHtmlEscaped() : body);
        });
    });
}

void BusNotifier::withdraw(const QString &key)
{
    enqueue([this, key] {
        if (m_ids.contains(key))
            m_bus->connection().send(notificationCall("CloseNotification", {m_ids.take(key)}));
    });
}

void BusNotifier::notify(const QString &key, const QString &title, const QString &body)
{
    constexpr int usualTimeout = -1;
    const QString entry = QGuiApplication::desktopFileName();
    const QVariantList arguments{tr("Reins"),
                                 m_ids.value(key),
                                 entry,
                                 title,
                                 body,
                                 QStringList{"default", tr("Show")},
                                 QVariantMap{{"desktop-entry", entry}},
                                 usualTimeout};
    call(notificationCall("Notify", arguments), [this, key](const QVariant &id) {
        if (id.isValid())
            m_ids.insert(key, id.toUInt());
    });
}

void BusNotifier::takeAction(uint id)
{
    if (const QString key = m_ids.key(id); !key.isEmpty())
        emit clicked(key);
}

void BusNotifier::takeClosing(uint id)
{
    m_ids.remove(m_ids.key(id));
}

void BusNotifier::enqueue(const std::function<void()> &job)
{
    m_jobs.enqueue(job);
    startNextJob();
}

void BusNotifier::startNextJob()
{
    if (m_bus && !m_bus->connection().isConnected())
        m_jobs.clear();
    while (m_bus && m_callsUnderWay == 0 && !m_jobs.isEmpty())
        m_jobs.dequeue()();
}

void BusNotifier::call(const QDBusMessage &message, const std::function<void(const QVariant &)> &then)
{
    ++m_callsUnderWay;
    auto *watcher = new QDBusPendingCallWatcher(m_bus->connection().asyncCall(message), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher, then] {
        watcher->deleteLater();
        --m_callsUnderWay;
        then(watcher->isError() ? QVariant() : watcher->reply().arguments().value(0));
        startNextJob();
    });
}

} // namespace reins
