#include "WindowRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "ui/desktop/Notifier.h"

#include <QAbstractButton>
#include <QAction>
#include <QDBusConnection>
#include <QProcess>
#include <QStandardPaths>
#include <QTimer>

namespace reins::test {

/// A notification server on a bus of its own, which is the session bus while it lives.
class PrivateDesktop : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    struct Shown
    {
        uint replaces;
        QString title;
        QString body;
    };

    PrivateDesktop()
    {
        const QString address = "unix:path=" + m_folder.filePath("bus");
        makeFile(m_folder.filePath("bus.conf"),
                 "<busconfig><type>session</type><listen>" + address.toUtf8()
                     + "</listen><policy context='default'><allow send_destination='*'/>"
                       "<allow receive_sender='*'/><allow own='*'/></policy></busconfig>");
        m_daemon.start("dbus-daemon", {"--print-address", "--config-file", m_folder.filePath("bus.conf")});
        m_daemon.waitForReadyRead();
        QDBusConnection bus = QDBusConnection::connectToBus(address, m_folder.path());
        bus.registerObject("/org/freedesktop/Notifications", this, QDBusConnection::ExportAllContents);
        bus.registerService("org.freedesktop.Notifications");
        qputenv("DBUS_SESSION_BUS_ADDRESS", address.toUtf8());
    }
    ~PrivateDesktop() override
    {
        hideTheKeychain();
        QDBusConnection::disconnectFromBus(m_folder.path());
        m_daemon.terminate();
        m_daemon.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(PrivateDesktop)

    QStringList capabilities{"actions", "body", "body-markup"};
    QList<Shown> shown;
    QList<uint> closed;

public slots:
    QStringList GetCapabilities() { return capabilities; }
    void CloseNotification(uint id) { closed.append(id); }
    uint Notify(const QString & /*application*/, uint replaces, const QString & /*icon*/,
                const QString &title, const QString &body, const QStringList & /*actions*/,
                const QVariantMap & /*hints*/, int /*timeout*/)
    {
        shown.append({replaces, title, body});
        return replaces > 0 ? replaces : static_cast<uint>(shown.size());
    }

signals:
    // NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): moc names its own.
    void ActionInvoked(uint id, const QString &action);

private:
    QTemporaryDir m_folder;
    QProcess m_daemon;
};

class NotificationTest : public QObject
{
    Q_OBJECT

    /// Waits until the window has decided what to tell the desktop.
    static bool settles(const WindowRig &rig, const QString &state)
    {
        const auto *timer = rig.window->findChild<QTimer *>("alertDelay");
        return WindowRig::waitFor([&] { return rig.stateOf("Scout") == state && !timer->isActive(); });
    }

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("dbus-daemon").isEmpty())
            QSKIP("This needs dbus-daemon.");
    }

    void tellsOfARunThatIsNotWatched()
    {
        PrivateDesktop desktop;
        WindowRig rig;
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.propose("ask_user", {{"question", "<b>Tea</b> & cake?"}});
        rig.start();
        QVERIFY(rig.find("approve") && settles(rig, "Needs your approval"));
        QVERIFY(!rig.window->findChild<Notifier *>());

        QVERIFY(rig.click("approve"));
        rig.window->findChild<QAction *>("showWelcome")->trigger();
        QTRY_COMPARE(desktop.shown.size(), 1);
        QCOMPARE(desktop.shown.first().title, "Needs your answer: Scout");
        QCOMPARE(desktop.shown.first().body, "&lt;b&gt;Tea&lt;/b&gt; &amp; cake?");

        // The window may not have been given the id yet.
        QVERIFY(WindowRig::waitFor([&] {
            emit desktop.ActionInvoked(1, "default");
            return rig.visible("question") != nullptr;
        }));
        QTRY_COMPARE(desktop.closed, QList<uint>{1});
    }

    void tellsOnceOfABurstAndThenOfTheEnd()
    {
        PrivateDesktop desktop;
        desktop.capabilities = QStringList{"body"};
        WindowRig rig;
        QWidget elsewhere;
        elsewhere.show();
        elsewhere.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&elsewhere));
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.propose("read_file", {{"filename", "plan.md"}});
        rig.model.finish("Fish & chips");
        rig.start();
        QTRY_COMPARE(desktop.shown.size(), 1);
        QCOMPARE(desktop.shown.first().body, "list_files");
        rig.find<QAbstractButton>("approve")->click();
        QVERIFY(rig.shows("timeline", "plan.md") && settles(rig, "Needs your approval"));
        rig.find<QAbstractButton>("approve")->click();

        QTRY_COMPARE(desktop.shown.last().title, "Finished: Scout");
        QCOMPARE(desktop.shown.size(), 2);
        QCOMPARE(desktop.shown.last().replaces, 1U);
        QCOMPARE(desktop.shown.last().body, "Fish & chips");
    }

    void staysQuietWhenSwitchedOff()
    {
        WindowRig rig;
        rig.press(Qt::Key_Comma);
        rig.find<QAbstractButton>("notifications")->click();
        QVERIFY(rig.click("closeSettings"));
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.click("approve"));
        rig.window->findChild<QAction *>("showWelcome")->trigger();
        QVERIFY(settles(rig, "Finished, 2 steps"));
        QVERIFY(!rig.window->findChild<Notifier *>());
    }
};

REINS_TEST(NotificationTest)

} // namespace reins::test

#include "NotificationTest.moc"
