#include "WindowRig.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QAbstractButton>
#include <QJsonDocument>
#include <QPointer>
#include <QProcess>
#include <QRegularExpression>
#include <QTcpServer>
#include <QWizard>

namespace reins::test {

/// Drives the window with llama-server and a real model. tests/real-model/run sets both up.
class RealModelTest : public QObject
{
    Q_OBJECT

    static bool eventually(const std::function<bool()> &condition)
    {
        return QTest::qWaitFor(condition, 400'000);
    }

    static QList<Event> eventsOf(const WindowRig &rig, EventType type)
    {
        QList<Event> events = *await(rig.engine->events(await(rig.engine->runs())->first().id));
        events.removeIf([type](const Event &event) { return event.type != type; });
        return events;
    }

    QProcess m_server;
    QString m_baseUrl;

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsEmpty("REINS_LLAMA_SERVER"))
            QSKIP("This needs a real model: run tests/real-model/run.");
        QTcpServer freePort;
        QVERIFY(freePort.listen(QHostAddress::LocalHost));
        const QString port = QString::number(freePort.serverPort());
        freePort.close();
        m_baseUrl = "http://127.0.0.1:" + port + "/v1";
        m_server.setProcessChannelMode(QProcess::MergedChannels);
        m_server.start(qEnvironmentVariable("REINS_LLAMA_SERVER"),
                       {"--model", qEnvironmentVariable("REINS_GGUF"), "--alias", "local", "--host",
                        "127.0.0.1", "--port", port, "--ctx-size", "8192", "--parallel", "1", "--threads",
                        "1", "--seed", "1"});
        QByteArray log;
        const auto listening = [&] { return (log += m_server.readAll()).contains("listening on"); };
        QVERIFY(eventually([&] { return listening() || m_server.state() == QProcess::NotRunning; }));
        QVERIFY2(listening(), log.constData());
    }

    void cleanupTestCase()
    {
        m_server.kill();
        m_server.waitForFinished();
    }

    void draftsAnAgentTakesAnEditAndRunsAnApprovedCommand()
    {
        WindowRig rig;
        rig.options.baseUrl = m_baseUrl;
        rig.options.model.clear();
        rig.options.maxSteps = 4;
        rig.options.temperature = 0.3;
        // With these, a tiny model may never get as far as a command that is held.
        rig.options.approval.deny = QStringList{"ask_user", "tell_user"};
        rig.restart();

        auto *wizard = rig.find<QWizard>("runWizard");
        QVERIFY(wizard);
        QVERIFY(eventually([&] { return rig.visible("model")->property("currentText") == "local"; }));
        QVERIFY(rig.click("testConnection"));
        QVERIFY(eventually([&] { return rig.text("modelStatus").contains("answer"); }));
        QTest::mouseClick(wizard->button(QWizard::NextButton), Qt::LeftButton);
        QVERIFY(rig.type("task", "Write a two-line poem about the sea to the file poem.txt"));
        QVERIFY(rig.click("draftAgent"));
        QVERIFY(eventually([&] { return !rig.text("goal1").isEmpty(); }));
        rig.screenshot("real-draft");
        QTest::mouseClick(wizard->button(QWizard::NextButton), Qt::LeftButton);
        QTest::mouseClick(wizard->button(QWizard::FinishButton), Qt::LeftButton);

        QVERIFY(rig.find("sendPrompt"));
        const QString edit = " Use the command write_to_file, with the filename poem.txt.";
        rig.press(Qt::Key_E);
        QTest::keyClicks(rig.window->focusWidget(), edit);
        QVERIFY(rig.click("sendAndStopHolding"));
        for (bool first = true; eventually([&] { return rig.visible("approve") || rig.visible("ending"); });
             first = false) {
            if (rig.visible("ending"))
                break;
            if (first)
                rig.screenshot("real-approval");
            const QPointer<QWidget> button = rig.find("approve");
            QVERIFY(rig.click("approve"));
            QVERIFY(eventually([&] { return !button || !button->isVisible(); }));
        }
        rig.screenshot("real-end");
        qInfo().noquote() << rig.text("timeline");

        const Event edited = eventsOf(rig, EventType::RequestEdited).value(0);
        QVERIFY(await(rig.engine->request(edited.run, edited.seq))->messages.last().content().endsWith(edit));
        QCOMPARE(eventsOf(rig, EventType::Decision).value(0).data["by"], "user");
        QVERIFY(eventsOf(rig, EventType::Result).value(0).data["ok"].toBool());
        QVERIFY(!contentOf(rig.file("poem.txt")).isEmpty());

        int complete = 0;
        for (const Event &event : eventsOf(rig, EventType::Reply)) {
            const ChatReply reply = ChatReply::fromJson(event.data);
            if (event.data["purpose"] != "step" || reply.finish != Finish::Stop)
                continue;
            ++complete;
            const QJsonObject json = QJsonDocument::fromJson(reply.text.toUtf8()).object();
            QVERIFY2(json["command"]["name"].isString(), qPrintable(reply.text));
            QVERIFY2(reply.text.contains(QRegularExpression("^\\s*\\{\\s*\"thoughts\"")),
                     qPrintable(reply.text));
        }
        QVERIFY(complete > 0);
        qInfo("%d complete replies, all parsed", complete);
    }
};

REINS_TEST(RealModelTest)

} // namespace reins::test

#include "RealModelTest.moc"
