#include "RecordBench.h"
#include "support/Peers.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QFileInfo>

#include <csignal>

namespace reins::test {

class CliRecordTest : public QObject
{
    Q_OBJECT

    using Bench = RecordBench;

private slots:
    void recordsAnAgentOnEachSdkAndBringsBackWhatItDestroyed_data()
    {
        QTest::addColumn<QStringList>("arguments");
        for (const char *api : {"chat", "responses", "messages"}) {
            for (const char *form : {"stream", "whole"})
                QTest::addRow("%s/%s", api, form)
                    << QStringList{QString::fromUtf8(api), QString::fromUtf8(form)};
        }
    }
    void recordsAnAgentOnEachSdkAndBringsBackWhatItDestroyed()
    {
        QFETCH(const QStringList, arguments);
        requirePeers();
        if (QTest::currentTestFailed() || !QFile::exists(peerPath("requirements.txt")))
            return;
        const Bench bench;
        makeFile(bench.path("agent.py"), contentOf(":/data/recorded_agent.py"));
        const auto recording =
            bench.record(QStringList{peerPath("bin/python"), bench.path("agent.py")} + arguments);
        QVERIFY2(recording->finish() == 0, recording->errors().constData());
        QCOMPARE(recording->output(), "All tidy.\n");
        const HttpRequest last = bench.server.requests().last();
        QVERIFY(last.target.startsWith("/v1/")
                && QByteArray(last.headers["authorization"] + last.headers["x-api-key"])
                       .contains(bench.key.toUtf8()));

        const QString shown = QString::fromUtf8(bench.say("show"));
        for (const char *part : {"Tidy the folder.", "I will tidy up.", "rm only-copy.txt",
                                 "[hidden secret: DB_PASSWORD]", "- only-copy.txt", "All tidy.", "$0.00"})
            VERIFY_SAYS(shown, QString::fromUtf8(part));
        QCOMPARE(bench.say("inspect", {"--request", "2", "--body"}).trimmed(), last.body);
        QVERIFY(bench.say("inspect", {"--request", "2", "--diff", "previous"}).contains("+DB_PASSWORD"));
        QCOMPARE(filesHolding(bench.path("data"), bench.key), QStringList());
        for (const char *format : {"md", "html", "json"}) {
            const QByteArray exported = bench.say("export", {"--format", QString::fromUtf8(format)});
            QVERIFY(exported.contains("All tidy.") && !exported.contains("Zq8vT2mK9xLp"));
        }
        QVERIFY(bench.say("changes").contains("-my thesis")
                && bench.say("resume").contains("recording of another program"));
        VERIFY_SAYS(QString::fromUtf8(bench.say("replay")),
                    "does today what it did in the recording (requests: 2)");
        QVERIFY(bench.say("rewind", {"--undo-step", "1"}).contains("restored: 1"));
        QCOMPARE(contentOf(bench.path("work/only-copy.txt")), "my thesis\n");
    }

    void passesBytesHeadersAndErrorsOnUnchanged()
    {
        const Bench bench([](const HttpRequest &request) {
            return HttpResponse{.status = request.method == "POST" ? 429 : 200,
                                .chunks = {"{ \"error\":", " \"later\" }"},
                                .headers = {{"Retry-After", "7"}}};
        });
        const auto recording = bench.recordPython(
            "status, headers, body = post('/chat/completions?v=a%2Fb', b'\\xff not JSON', Beta='one')\n"
            "print(status, headers['Retry-After'], body.decode(), post('/models/x', None, "
            "method='DELETE')[0])\n");
        QCOMPARE(recording->finish(), 0);
        QCOMPARE(recording->output(), "429 7 { \"error\": \"later\" } 200\n");
        const HttpRequest passed = bench.server.requests().first();
        QCOMPARE(QByteArray(passed.target + passed.headers["beta"] + passed.body),
                 "/v1/chat/completions?v=a%2Fbone\xff not JSON");
        QCOMPARE(bench.server.requests().last().method, "DELETE");
        const QByteArray shown = bench.say("show");
        QVERIFY(shown.contains("could not be read") && shown.contains("status 429"));
        QVERIFY(bench.say("inspect", {"--request", "1", "--body"}).contains(" not JSON"));
    }

    void passesOnAChunkBeforeTheReplyEnds()
    {
        const Bench bench([](const HttpRequest &) {
            return HttpResponse{.contentType = "text/event-stream",
                                .chunks = {": first\n"},
                                .ending = HttpResponse::Ending::Hang,
                                .withoutLength = true};
        });
        const auto recording = bench.recordPython(
            "connection = http.client.HTTPConnection(base.netloc)\n"
            "connection.request('POST', base.path + '/responses', json.dumps(dict(input='Hi')))\n"
            "print(connection.getresponse().readline())\n");
        QCOMPARE(recording->finish(), 0);
        QVERIFY(recording->output().contains("first") && bench.say("show").contains("stopped waiting"));
    }

    void servesOnlyItsOwnProgram()
    {
        const Bench bench;
        const auto recording =
            bench.recordPython("print(post('/chat/completions', '{}', root='/guess/openai/v1')[0], "
                               "post('/chat/completions', '{}', Origin='http://localhost')[0],\n"
                               "      post('/%2e%2e/../admin', '{}')[0], post('/responses', None, "
                               "method='GET', Upgrade='websocket')[0])\n");
        QCOMPARE(recording->finish(), 0);
        QCOMPARE(recording->output(), "403 403 403 426\n");
        QVERIFY(bench.server.requests().isEmpty() && recording->errors().contains("No model call came"));
    }

    void leavesTheProgramItsStreamsSignalsAndStatus()
    {
        const Bench bench;
        const auto reading =
            bench.record({"sh", "-c", "cat; exit 42", "--json", "--api-key", "correcthorse"});
        QCOMPARE(reading->finish("typed"), 42);
        QCOMPARE(filesHolding(bench.path("data"), "correcthorse"), QStringList());
        QCOMPARE(reading->output(), "typed");
        const auto waiting = bench.record(
            {"sh", "-c", "trap 'touch farewell; exit 9' TERM; echo ready; while :; do sleep 0.05; done"});
        QVERIFY(waiting->waitFor("ready"));
        waiting->sendSignal(SIGTERM);
        QCOMPARE(waiting->finish(), 9);
        QVERIFY(bench.say("rewind", {"--step", "0"}).contains("- farewell"));
        QCOMPARE(bench.record({"no-such-program"})->finish(), 127);
    }

    void sortsOverlappingCallsIntoConversationsThatSurviveAnExport()
    {
        const Bench bench;
        const auto recording =
            bench.recordPython("import threading\n"
                               "ask('Cook')\n"
                               "slow = threading.Thread(target=ask, args=('Cook', 'All tidy.', 'slow'))\n"
                               "slow.start()\n"
                               "threading.Event().wait(0.2)\n"
                               "ask('Name this chat')\n"
                               "slow.join()\n"
                               "ask('Cook', 'All tidy.', 'slow', 'All tidy.', 'Serve')\n");
        QCOMPARE(recording->finish(), 0);
        QVERIFY(bench.say("export", {"--format", "json", "-o", bench.path("run.json")}).size() < 200);
        QCOMPARE(bench.cli({"delete", bench.id(), "--yes"})->finish(), 0);
        const Bench elsewhere;
        QCOMPARE(elsewhere.cli({"import", bench.path("run.json")})->finish(), 0);
        const auto requests = elsewhere.cli({"inspect", elsewhere.id(), "--json"});
        QCOMPARE(requests->finish(), 0);
        QStringList purposes;
        for (const QJsonObject &request : requests->events())
            purposes.append(request.contains("reply") ? request["purpose"].toString() : QString());
        QVERIFY(elsewhere.say("export", {"--format", "md"}).contains("Name this chat"));
        purposes.sort();
        QCOMPARE(purposes.join(u' '), "conversation-2 step step step");
    }

    void whatChangesWhileAnAgentWaitsIsTheUsers()
    {
        const Bench bench;
        const auto recording =
            bench.recordPython("messages = [dict(role='user', content=text) for text in 'ab']\n"
                               "post('/chat/completions', json.dumps(dict(messages=messages, "
                               "tools=[dict(type='function', function=dict(name='f'))])))\n"
                               "open('one', 'w')\nask('Name this chat')\nopen('two', 'w')");
        QCOMPARE(recording->finish(), 0);
        QVERIFY(bench.say("rewind", {"--step", "0"}).contains("left as it is"));
        QVERIFY(QFile::exists(bench.path("work/one")) && !QFile::exists(bench.path("work/two")));
    }

    void growsWithWhatIsNew()
    {
        const auto bytesAfter = [](int calls) {
            const Bench bench;
            bench
                .recordPython(QString("texts = []\nfor n in range(%1):\n    texts += "
                                      "[os.urandom(1000).hex()]\n    ask(*texts)\n    texts += ['All tidy.']")
                                  .arg(calls))
                ->finish();
            const bool isExact =
                bench.say("inspect", {"--request", QString::number(calls), "--body"}).trimmed()
                == bench.server.requests().last().body;
            return isExact ? QFileInfo(bench.path("data/journal.sqlite")).size() : 0;
        };
        const qint64 few = bytesAfter(15);
        const qint64 many = bytesAfter(150);
        QVERIFY(few > 0 && many > few);
        QCOMPARE_LT(many, 10 * few);
    }

    void callsStillPassWhenTheRecordingFails()
    {
        const Bench bench;
        const auto recording = bench.recordPython(
            "import shutil\nask('One')\nshutil.rmtree(os.getcwd())\nprint(ask('Two')[0], ask('Three')[0])");
        QCOMPARE(recording->finish(), 0);
        QCOMPARE(recording->output(), "200 200\n");
        QCOMPARE(recording->errors().count("The recording has stopped"), 1);
    }
};

REINS_TEST(CliRecordTest)

} // namespace reins::test

#include "CliRecordTest.moc"
