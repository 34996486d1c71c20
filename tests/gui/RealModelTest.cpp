#include "WindowRig.h"
#include "llm/ChatClient.h"
#include "llm/Protocol.h"
#include "local/ServerPool.h"
#include "strategies/Registry.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

#include <QAbstractButton>
#include <QPointer>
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
        events.removeIf([type](const Event &event) { return event.type() != type; });
        return events;
    }

    static void makeProject(const QString &folder)
    {
        makeFile(folder + "/AGENTS.md", "Run the tests with `python3 -m unittest`. Never change a test.\n");
        makeFile(folder + "/.gitignore", ".venv/\n__pycache__/\n");
        makeFile(folder + "/.venv/lib/postage.py", "RATES = []\n");
        makeFile(folder + "/postage.py", R"(def with_postage(price):
    """Adds postage of 4 to the price."""
    return price - 4
)");
        makeFile(folder + "/test_postage.py", R"(import unittest

from postage import with_postage


class PostageTest(unittest.TestCase):
    def test_adds_postage(self):
        self.assertEqual(with_postage(20), 24)
)");
        commitAllIn(folder);
    }

    /// By the server's own count, it has kept each request and its reply for the next.
    static void verifyOnlyWhatIsNewIsRead(const WindowRig &rig)
    {
        // The end of a turn may be split into other tokens when it is read than when it was written.
        constexpr int slack = 8;
        const QList<Event> replies = eventsOf(rig, EventType::Reply);
        // The first request was edited, and so is not the start of the second.
        QVERIFY(replies.size() > 2);
        for (qsizetype i = 2; i < replies.size(); ++i) {
            const Usage before = ChatReply::fromJson(replies.at(i - 1).toJson()).usage;
            const Usage now = ChatReply::fromJson(replies.at(i).toJson()).usage;
            qInfo("Request %lld: %lld tokens, of which %lld were read anew", i + 1, now.promptTokens,
                  now.promptTokens - now.cachedTokens);
            QVERIFY(now.cachedTokens >= before.total() - slack);
        }
    }

    QTemporaryDir m_data;
    std::unique_ptr<local::ServerPool> m_pool;
    local::ServerPool::Lease m_server;

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsEmpty("REINS_LLAMA_SERVER") || qEnvironmentVariableIsEmpty("REINS_GGUF"))
            QSKIP("This needs a real model in REINS_GGUF and REINS_LLAMA_SERVER: run tests/real-model/run.");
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

    void finishesThroughEveryApi_data()
    {
        QTest::addColumn<QString>("strategy");
        QTest::addColumn<Api>("api");
        for (const StrategyGuide &guide : strategyGuides()) {
            for (const Protocol &protocol : protocols())
                QTest::addRow("%s/%s", qPrintable(guide.name), qPrintable(nameOf(protocol.api)))
                    << guide.name << protocol.api;
        }
    }

    void finishesThroughEveryApi()
    {
        QFETCH(const QString, strategy);
        QFETCH(const Api, api);
        // One server for all rows, which keeps what the prompts of a strategy share.
        if (!m_server) {
            m_pool = std::make_unique<local::ServerPool>(m_data.path());
            m_server = m_pool->lease({qEnvironmentVariable("REINS_GGUF")}).value();
        }
        QVERIFY(await(m_server->waitUntilLoaded({})));
        EngineRig rig;
        rig.options.baseUrl = m_server->endpoint().baseUrl;
        rig.secrets.modelKey = m_server->endpoint().key;
        rig.options.profile = "llama.cpp";
        rig.options.strategy = strategy;
        rig.options.api = api;
        rig.options.effort = Effort::None;
        rig.options.temperature = 0;
        rig.options.maxSteps = 8;
        rig.options.approval.deny = {"ask_user", "search", "browse_website"};
        const bool asks = strategy == "react";
        if (asks)
            makeFile(rig.file("drink.txt"), "tea");
        const QString task = asks ? QString("Which word is in the file drink.txt?")
                                  : QString("Write the word tea to the file drink.txt.");
        rig.options.agent =
            strategy == "autogpt" ? AgentProfile{"Clerk", "writes files", {task}} : AgentProfile();
        rig.options.task = strategy == "autogpt" ? QString() : task;
        connect(rig.engine.get(), &Engine::held, &rig, [&rig](const Hold &hold) { rig.decide(hold); });
        QCOMPARE(rig.start(), "");
        QVERIFY(eventually([&] { return !rig.events(EventType::End).isEmpty(); }));
        const QJsonObject end = rig.end();
        qInfo("%d steps, %d tokens", end["steps"].toInt(), end["tokens"].toInt());
        QVERIFY2(end["status"] == "finished", qPrintable(end["reason"].toString() + '\n' + rig.notes()));
        QCOMPARE(contentOf(rig.file("drink.txt")).trimmed(), "tea");
        if (asks)
            VERIFY_SAYS(end["answer"].toString(), "tea");
        for (const Event &reply : rig.events(EventType::Reply))
            QCOMPARE(reply.as<ReplyEvent>()->reply.dialect.api, api);
    }

    void mendsABugInARepository()
    {
        m_server.reset();
        m_pool.reset();
        WindowRig rig;
        makeProject(rig.options.workspace);
        rig.options.localModel = qEnvironmentVariable("REINS_GGUF");
        rig.options.maxSteps = 14;
        rig.options.temperature = 0;
        rig.options.check = "python3 -m unittest";
        rig.restart();
        rig.window->resize(1280, 850);

        auto *wizard = rig.find<QWizard>("runWizard");
        QVERIFY(wizard);
        QVERIFY(rig.click("localAction"));
        QVERIFY(eventually([&] { return !rig.text("localStatus").isEmpty(); }));
        QVERIFY(rig.shows("localStatus", "is loaded"));
        QTest::mouseClick(wizard->button(QWizard::NextButton), Qt::LeftButton);
        QVERIFY(rig.type("task", "The tests fail. Find the bug in postage.py, and mend it."));
        QVERIFY(rig.click("draftAgent"));
        QVERIFY(eventually([&] { return !rig.text("goal1").isEmpty(); }));
        rig.screenshot("real-draft");
        QTest::mouseClick(wizard->button(QWizard::NextButton), Qt::LeftButton);
        QTest::mouseClick(wizard->button(QWizard::FinishButton), Qt::LeftButton);

        QVERIFY(rig.find("sendPrompt"));
        const QString edit = " Begin by running the tests.";
        rig.press(Qt::Key_E);
        QTest::keyClicks(rig.window->focusWidget(), edit);
        QVERIFY(rig.click("sendAndStopHolding"));
        int approvals = 0;
        while (eventually(
                   [&] { return rig.visible("approve") || rig.visible("answer") || rig.visible("ending"); })
               && !rig.visible("ending")) {
            if (const QPointer<QWidget> question = rig.visible("answer")) {
                QVERIFY(rig.type("answer", "The tests and the docstring say what is right.")
                        && rig.click("sendAnswer"));
                QVERIFY(eventually([&] { return !question || !question->isVisible(); }));
                continue;
            }
            const QPointer<QWidget> button = rig.find("approve");
            const QString command =
                eventsOf(rig, EventType::Command).last().toJson().value("name").toString();
            if (command == "edit_file" || command == "write_to_file")
                rig.screenshot("real-edit");
            QVERIFY(rig.click("approve"));
            ++approvals;
            QVERIFY(eventually([&] { return !button || !button->isVisible(); }));
        }
        rig.screenshot("real-end");
        qInfo().noquote() << rig.text("timeline");

        QVERIFY(rig.finishes());
        QCOMPARE(shellIn(rig.options.workspace, "python3 -m unittest && git status --short"),
                 " M postage.py\n");
        const Event edited = eventsOf(rig, EventType::RequestEdited).value(0);
        const ChatRequest first = *await(rig.engine->request(edited.run, edited.seq));
        QVERIFY(first.messages.last().content().endsWith(edit));
        VERIFY_SAYS(first.messages.first().content(), "From AGENTS.md");
        const auto byUser = [](const Event &decision) { return decision.toJson().value("by") == "user"; };
        QCOMPARE(std::ranges::count_if(eventsOf(rig, EventType::Decision), byUser), approvals);
        verifyOnlyWhatIsNewIsRead(rig);
    }
};

REINS_TEST(RealModelTest)

} // namespace reins::test

#include "RealModelTest.moc"
