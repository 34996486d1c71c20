#include "engine/Engine.h"
#include "engine/program/ProgramPlan.h"
#include "support/Files.h"
#include "support/Peers.h"
#include "support/ShellScript.h"
#include "support/TestRegistry.h"

#include <QTemporaryDir>

namespace reins::test {

class ProgramHoldTest : public QObject
{
    Q_OBJECT

    /// Records a program whose first request is held.
    struct Rig
    {
        explicit Rig(const QStringList &command,
                     const HttpServer::Handler &handler = shellScript([](const QByteArray &) {
                         return "touch ran";
                     }))
            : server(handler)
        {
            makeFile(folder.filePath("work/client.py"), contentOf(":/data/recorded_client.py"));
            makeFile(folder.filePath("work/agent.py"), contentOf(":/data/recorded_agent.py"));
            QObject::connect(&engine, &Engine::held, &owner,
                             [this](const Hold &hold) { holds.append(hold); });
            QObject::connect(&engine, &Engine::recorded, &owner, [this](const Event &event) {
                if (const auto *last = event.as<EndEvent>())
                    end = *last;
            });
            engine.record(
                {.baseUrl = server.url() + "/v1",
                 .workspace = folder.filePath("work"),
                 .breakpoints = {{.step = 1}},
                 .program = {.command = QStringList{"env", "OPENAI_API_KEY=none", "ANTHROPIC_API_KEY=none"}
                                        + command}},
                ProgramPlace::Background, true);
        }

        /// Lets the request go once the program has made this file.
        bool releaseAfter(const QString &file)
        {
            if (!QTest::qWaitFor(
                    [&] { return !holds.isEmpty() && QFile::exists(folder.filePath("work/" + file)); },
                    30'000))
                return false;
            // Long enough for the first sign of life to an impatient client.
            QTest::qWait(500);
            engine.decide(holds.first().run, holds.first().id, decision::Approve());
            return QTest::qWaitFor([this] { return end.has_value(); }, 30'000);
        }

        QTemporaryDir folder;
        HttpServer server;
        QList<Hold> holds;
        std::optional<EndEvent> end;
        Engine engine{folder.filePath("data")};
        QObject owner;
    };

    static QStringList client(const QString &script)
    {
        return {"/usr/bin/python3", "-c", "from client import *\nimport threading\n" + script};
    }

private slots:
    void anSdkOutwaitsItsOwnTimeLimit_data()
    {
        QTest::addColumn<QString>("api");
        QTest::addColumn<QString>("form");
        for (const char *api : {"chat", "responses", "messages"}) {
            for (const char *form : {"stream", "whole"})
                QTest::addRow("%s/%s", api, form) << QString::fromUtf8(api) << QString::fromUtf8(form);
        }
    }
    void anSdkOutwaitsItsOwnTimeLimit()
    {
        QFETCH(const QString, api);
        QFETCH(const QString, form);
        requirePeers();
        if (QTest::currentTestFailed() || !QFile::exists(peerPath("requirements.txt")))
            return;
        Rig rig(
            {peerPath("bin/python"), "-c",
             "import functools, runpy, sys, threading\n"
             "sdk, name = ('anthropic', 'Anthropic') if sys.argv[1] == 'messages' else ('openai', 'OpenAI')\n"
             "sdk = __import__(sdk)\n"
             "setattr(sdk, name, functools.partial(getattr(sdk, name), timeout=3, max_retries=0))\n"
             "threading.Timer(5, open, ('late', 'w')).start()\n"
             "runpy.run_path('agent.py')",
             api, form});
        QVERIFY(rig.releaseAfter("late"));
        QCOMPARE(rig.end->answer.value_or(rig.end->reason), "All tidy.");
        QCOMPARE(rig.server.requests().size(), 2);
    }

    void aClientThatSendsAgainJoinsTheHeldRequest()
    {
        Rig rig(client("import socket\nsocket.setdefaulttimeout(3)\n"
                       "try:\n    ask('Hello')\nexcept OSError:\n    pass\n"
                       "socket.setdefaulttimeout(None)\nthreading.Timer(1, open, ('again', 'w')).start()\n"
                       "assert text(ask('Hello')) == 'All tidy.'"));
        QVERIFY(rig.releaseAfter("again"));
        QCOMPARE(rig.end->status, RunStatus::Finished);
        QCOMPARE(rig.end->steps, 1);
        QCOMPARE(rig.holds.size(), 1);
        QCOMPARE(rig.server.requests().size(), 1);
    }

    void theServersStatusStillArrivesAfterALongHold()
    {
        Rig rig(client("threading.Timer(0.6, open, ('late', 'w')).start()\n"
                       "call = lambda: post('/chat/completions', '{\"messages\": []}', "
                       "**{'x-stainless-read-timeout': '0.4'})\n"
                       "try:\n    call()\n    raise SystemExit(5)\nexcept http.client.IncompleteRead:\n    "
                       "assert call()[0] == 400"),
                [](const HttpRequest &) { return HttpResponse{.status = 400, .chunks = {"{}"}}; });
        QVERIFY(rig.releaseAfter("late"));
        QCOMPARE(rig.end->exitCode, 0);
        QCOMPARE(rig.server.requests().size(), 1);
    }

    void stoppingEndsAProgramThatIsHeld()
    {
        Rig rig(client("ask('Hello')\nopen('went-on', 'w')"));
        QTRY_COMPARE(rig.holds.size(), 1);
        rig.engine.stop(rig.holds.first().run);
        QTRY_VERIFY(rig.end);
        QCOMPARE(rig.end->cause, StopCause::User);
        QVERIFY(rig.server.requests().isEmpty() && !QFile::exists(rig.folder.filePath("work/went-on")));
    }
};

REINS_TEST(ProgramHoldTest)

} // namespace reins::test

#include "ProgramHoldTest.moc"
