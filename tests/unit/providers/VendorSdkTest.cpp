#include "support/Files.h"
#include "support/Peers.h"
#include "support/Pictures.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"
#include "web/Pictures.h"

#include <QProcess>

namespace reins::test {

/// The vendors make their SDKs from their specifications, so these tests do not rest on our own reading.
class VendorSdkTest : public QObject
{
    Q_OBJECT

    static void addApiRows()
    {
        QTest::addColumn<Api>("api");
        for (const Protocol &protocol : protocols())
            QTest::newRow(qPrintable(protocol.title)) << protocol.api;
    }

    /// Both of the script's outputs.
    static QString askSdk(const QStringList &arguments, const QByteArray &input = {})
    {
        QProcess python;
        python.setProcessChannelMode(QProcess::MergedChannels);
        python.setEnvironment({"PYTHONUTF8=1"});
        python.start(peerPath("bin/python"),
                     QStringList{"-c", QString::fromUtf8(contentOf(":/data/vendor_sdks.py"))} + arguments);
        python.write(input);
        python.closeWriteChannel();
        return python.waitForFinished(120'000) ? QString::fromUtf8(python.readAll()).trimmed()
                                               : python.errorString();
    }

private slots:
    void initTestCase() { requirePeers(); }

    void takeTheRequestsOfEveryStrategy_data() { addApiRows(); }
    void takeTheRequestsOfEveryStrategy()
    {
        QFETCH(const Api, api);
        const Picture chart = preparePicture(pictureFile(60, 40), "chart.png", {}).value();
        QByteArray bodies;
        for (const QString &strategy : QStringList{"autogpt", "react", "code", "meta", "graph", "tools"}) {
            EngineRig rig;
            scriptNote(rig, strategy + '/' + nameOf(api));
            rig.options.effort = strategy == "react" ? Effort::None : Effort::Medium;
            rig.options.attachments = {{.picture = chart}};
            QCOMPARE(rig.runToEnd()["status"], "finished");
            QCOMPARE(contentOf(rig.file("note.txt")), "first");
            QCOMPARE(pairingFault(rig.model.requests()), "");
            QCOMPARE(rig.replayDifference(), "");
            const qsizetype before = bodies.size();
            for (const HttpRequest &request : rig.model.requests()) {
                QCOMPARE(protocolFor(request).api, api);
                bodies += request.body + '\n';
            }
            QVERIFY2(bodies.sliced(before).contains(chart.bytes.toBase64()), qPrintable(strategy));
        }

        EngineRig rig;
        rig.options.strategy = "tools";
        rig.options.api = api;
        makeFile(rig.file("chart.png"), chart.bytes);
        rig.model.setFallback([](const HttpRequest &request) {
            return request.body.contains("c1") && !resultOf(request, "c2").isEmpty()
                       ? replyTo(request, "Done.")
                       : replyTo(request, {},
                                 {callOf("c1", "read_file", {{"filename", "chart.png"}}),
                                  callOf("c2", "list_files", {{"directory", "."}})});
        });
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QCOMPARE(pairingFault(rig.model.requests()), "");
        QVERIFY(rig.model.requests().last().body.contains(chart.bytes.toBase64()));
        bodies += rig.model.requests().last().body + '\n';
        QCOMPARE(askSdk({"request", nameOf(api)}, bodies), "");
    }

    void refuseAWrongRequest()
    {
        QCOMPARE(
            askSdk(
                {"request", "messages"},
                R"({"model": "m", "stream": true, "stop": [], "messages": [{"role": "tool", "content": ""}]})")
                .split('\n'),
            QStringList({"request.max_tokens is missing", "request.stop is unknown",
                         "request.messages[0].role is 'tool'"}));
    }

    void readTheTestServersStreams_data() { addApiRows(); }
    void readTheTestServersStreams()
    {
        QFETCH(const Api, api);
        const ChatReply reply{.text = "Let me look, café.",
                              .usage = {.promptTokens = 30, .cachedTokens = 10, .completionTokens = 5},
                              .calls = {callOf("c1", "clock", {{"zone", "CET"}})}};
        const QString read = R"(["Let me look, café.", [["clock", {"zone": "CET"}]], %1])";
        ScriptedModel model;
        model.respond(streamIn(api, reply));
        QCOMPARE(askSdk({"reply", nameOf(api), model.baseUrl()}), read.arg(35));
        model.setFallback([&](const HttpRequest &request) {
            const HttpResponse stream = replyTo(request, reply.text, reply.calls);
            return api == Api::Chat ? withUsage(stream, {}) : stream;
        });
        QCOMPARE(askSdk({"reply", nameOf(api), model.baseUrl()}), read.arg(0));
    }
};

REINS_TEST(VendorSdkTest)

} // namespace reins::test

#include "VendorSdkTest.moc"
