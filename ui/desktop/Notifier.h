#pragma once

#include <QObject>

namespace reins {

/// The desktop's notifications, each known by a key of the caller's. Calls return at once, and do nothing on
/// a desktop that has none. What is still on show goes with the notifier.
class Notifier : public QObject
{
    Q_OBJECT

public:
    /// Each platform defines this; Linux does in BusNotifier.cpp.
    static Notifier *forThisDesktop(QObject *parent);

    /// Both texts are plain. It takes the place of the notification that has this key.
    virtual void show(const QString &key, const QString &title, const QString &body) = 0;
    virtual void withdraw(const QString &key) = 0;

signals:
    void clicked(const QString &key);

protected:
    using QObject::QObject;
};

} // namespace reins
