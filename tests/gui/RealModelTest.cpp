#include "WindowRig.h"
#include "llm/ChatClient.h"
#include "local/ServerPool.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QAbstractButton>
#include <QJsonDocument>
#include <QPointer>
#include <QRegularExpression>
#include <QTcpSocket>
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

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsEmpty("REINS_LLAMA_SERVER") || qEnvironmentVariableIsEmpty("REINS_GGUF"))
            QSKIP("This needs a real model in REINS_GGUF and REINS_LLAMA_SERVER: run tests/real-model/run.");
        qputenv("LLAMA_ARG_THREADS", "1");
    }

    void wantsItsKeyAndEndsWithItsOwner()
    {
        const QTemporaryDir data;
        ChatClient client;
        auto pool = std::make_unique<local::ServerPool>(data.path());
        local::ServerPool::Lease server = *pool->lease({qEnvironmentVariable("REINS_GGUF")});
        const Result<> loaded = await(server->waitUntilLoaded({}));
        QCOMPARE(loaded ? QString() : loaded.error(), "");
        const Endpoint endpoint = server->endpoint();
        const ChatRequest request{
            .messages = {Message(role::user, {{"test", "Hi"}})}, .model = "any", .maxTokens = 2};
        QVERIFY(await(client.complete(endpoint, request, {}, {})));
        const ChatResult keyless = await(client.complete({endpoint.baseUrl}, request, {}, {}));
        QVERIFY(!keyless && keyless.error().kind == ChatError::Kind::Refused);

        server.reset();
        pool.reset();
        QTcpSocket socket;
        socket.connectToHost(QHostAddress::LocalHost, static_cast<quint16>(QUrl(endpoint.baseUrl).port()));
        QVERIFY(!socket.waitForConnected());
    }

    void draftsAnAgentTakesAnEditAndRunsAnApprovedCommand()
    {
        WindowRig rig;
        rig.options.localModel = qEnvironmentVariable("REINS_GGUF");
        rig.options.maxSteps = 4;
        rig.options.temperature = 0.3;
        // With these, a tiny model may never get as far as a command that is held.
        rig.options.approval.deny = QStringList{"ask_user", "tell_user"};
        rig.restart();

        auto *wizard = rig.find<QWizard>("runWizard");
        QVERIFY(wizard);
        QVERIFY(rig.click("localAction"));
        QVERIFY(eventually([&] { return !rig.text("localStatus").isEmpty(); }));
        QVERIFY(rig.shows("localStatus", "is loaded"));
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
