#include "RecordBench.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "workspace/GitRefs.h"

namespace reins::test {

class CliProgramForkTest : public QObject
{
    Q_OBJECT

    /// Says what it was last asked, and in which call.
    static HttpServer::Handler echo()
    {
        return [calls = std::make_shared<int>(0)](const HttpRequest &request) {
            const ChatRequest asked = protocolOf(Api::Chat).readRequest(request.body).value_or(ChatRequest());
            const QString last = asked.messages.isEmpty() ? QString() : asked.messages.last().content();
            const ChatReply reply{
                .text = QString("%1 by %2 #%3").arg(last.section(u' ', 0, 0), asked.model).arg(++*calls),
                .usage = {.promptTokens = 1000, .completionTokens = 100}};
            return last == "busy" ? HttpResponse{.status = 429, .chunks = {request.headers["authorization"]}}
                                  : HttpResponse{.chunks = {protocolOf(Api::Chat).writeReply(reply, asked)}};
        };
    }

    static constexpr QLatin1StringView diary{
        "import datetime, uuid\n"
        "for word in ('one', 'two', 'three'):\n"
        "    note = f'{word} at {datetime.datetime.now()} in {os.getcwd()}, session {uuid.uuid4()}'\n"
        "    print(text(ask(note)), file=open('diary', 'a'))\n"};

    static QString outputOf(const RecordBench &bench, const QString &subcommand, const QStringList &more = {})
    {
        return QString::fromUtf8(bench.say(subcommand, more));
    }

private slots:
    void aForkGetsTheRecordedRepliesAndThenAnotherModel()
    {
        const RecordBench bench(echo());
        QCOMPARE(bench.recordPython(diary)->finish(), 0);
        const QByteArray recorded = contentOf(bench.path("work/diary"));
        QCOMPARE(recorded, "one by m #1\ntwo by m #2\nthree by m #3\n");

        const auto fork = bench.cli({"fork", bench.id(), "--step", "2", "--model", "gpt-4o", "--workspace",
                                     bench.path("fork"), "--json"});
        QVERIFY2(fork->finish() == 0, fork->output() + fork->errors());
        QCOMPARE(contentOf(bench.path("fork/diary")), "one by m #1\ntwo by m #2\nthree by gpt-4o #4\n");
        QCOMPARE(contentOf(bench.path("work/diary")), recorded);
        QCOMPARE(bench.server.requests().last().headers["authorization"], "Bearer " + bench.key.toUtf8());
        QCOMPARE(fork->events().last()["tokens"].toInt(), 1100);

        outputOf(bench, "apply", {"--yes"});
        QCOMPARE(contentOf(bench.path("work/diary")), contentOf(bench.path("fork/diary")));
    }

    void aForkTakesAReplyOfTheUsersAndKeepsToItsLimits()
    {
        const RecordBench bench(echo());
        QCOMPARE(bench.recordPython(diary)->finish(), 0);
        const QString parent = bench.id();
        makeFile(bench.path("reply"), "mine");
        QCOMPARE(bench
                     .cli({"fork", parent, "--step", "1", "--reply", bench.path("reply"), "--max-steps", "2",
                           "--workspace", bench.path("fork")})
                     ->finish(),
                 3);
        QCOMPARE(contentOf(bench.path("fork/diary")), "one by m #1\nmine\n");
        QCOMPARE(
            bench.cli({"fork", parent, "--step", "1", "--price", "1000000,0", "--budget", "0.01"})->finish(),
            3);
        QCOMPARE(bench.cli({"fork", parent, "--step", "1", "--no-sandbox"})->finish(), 2);
        QCOMPARE(bench.cli({"fork", parent, "--step", "1", "--message", "Hello"})->finish(), 2);
        QCOMPARE(bench.server.requests().size(), 3);
    }

    void aSandboxedProgramHasNoKeyAndReachesOnlyTheModel()
    {
        const RecordBench bench(echo());
        QCOMPARE(bench
                     .recordPython(QString("import socket\n"
                                           "reaches = socket.socket().connect_ex(('127.0.0.1', %1)) == 0\n"
                                           "print(os.environ['OPENAI_API_KEY'], reaches, post('/files', "
                                           "'{}')[0], ask('busy')[2], file=open('seen', 'w'))\n")
                                       .arg(QUrl(bench.server.url()).port()))
                     ->finish(),
                 0);
        QVERIFY(contentOf(bench.path("work/seen")).startsWith(bench.key.toUtf8() + " True 200"));
        outputOf(bench, "fork", {"--step", "0", "--workspace", bench.path("fork")});
        QCOMPARE(contentOf(bench.path("fork/seen")), "none False 404 b'Bearer [key]'\n");
    }

    void aReplayIsARegressionTestOfTodaysProgram()
    {
        const RecordBench bench(echo());
        QCOMPARE(bench.recordPython(diary + "assert ask('busy')[0] == 429\n")->finish(), 0);
        const QByteArray recorded = contentOf(bench.path("work/diary"));
        QCOMPARE(bench.cli({"replay", bench.id()})->finish(), 0);

        bench.writeScript(QString(diary).replace("'two'", "'deux'"));
        const auto changed = bench.cli({"replay", bench.id(), "--json"});
        QCOMPARE(changed->finish(), 1);
        QCOMPARE(changed->events().last()["step"].toInt(), 2);
        VERIFY_SAYS(changed->events().last()["diff"].toString(), "+deux at … in ");
        bench.writeScript(diary);
        VERIFY_SAYS(outputOf(bench, "replay"),
                    "Step 4 differs from the recording. The program ended with status 0 before");
        bench.writeScript(diary + "ask('busy')\nask('more')");
        VERIFY_SAYS(outputOf(bench, "replay"), "a request that the recording does not have");
        bench.writeScript(diary + "ask('busy')\nraise SystemExit(open('.env').read())");
        VERIFY_SAYS(outputOf(bench, "replay"), "status 1, where the recording has status 0");
        VERIFY_SAYS(outputOf(bench, "replay"), "[hidden secret: DB_PASSWORD]");
        QCOMPARE(bench.server.requests().size(), 4);
        QCOMPARE(contentOf(bench.path("work/diary")), recorded);
    }

    void aRealDifferenceIsShownAndGoesToTheModel()
    {
        const RecordBench bench(echo());
        QCOMPARE(bench
                     .recordPython("ask('one')\nword = 'free' if 'TMPDIR' in os.environ else "
                                   "'boxed'\nprint(text(ask(word)), file=open('diary', 'w'))\nask('three')")
                     ->finish(),
                 0);
        const QString shown = outputOf(bench, "fork", {"--step", "3", "--workspace", bench.path("fork")});
        VERIFY_SAYS(shown, "has left the recording at step 2");
        VERIFY_SAYS(shown, "+boxed");
        QCOMPARE(contentOf(bench.path("fork/diary")), "boxed by m #4\n");
    }

    void callsInAnotherOrderGetTheirOwnReplies()
    {
        const RecordBench bench(echo());
        const QString script = "for day in sorted(['2026-01-01', '2026-02-02', 'never'], reverse=%1):\n"
                               "    assert text(ask(day)).startswith(day)\n";
        QCOMPARE(bench.recordPython(script.arg("False"))->finish(), 0);
        bench.writeScript(script.arg("True"));
        VERIFY_SAYS(outputOf(bench, "replay"), "does today what it did");
    }

    void aKeyThatTheServerQuotesIsNotPlayedBack()
    {
        const RecordBench bench(echo());
        QCOMPARE(
            bench
                .recordPython(
                    "print(post('/chat/completions', json.dumps(dict(model='m', messages=[dict(role='user', "
                    "content='busy')])), "
                    "Authorization='Bearer ' + os.environ['OPENAI_API_KEY'])[2], file=open('seen', 'w'))")
                ->finish(),
            0);
        outputOf(bench, "fork", {"--step", "1", "--workspace", bench.path("fork")});
        QCOMPARE(contentOf(bench.path("fork/seen")), "b'Bearer [key]'\n");
    }

    void aForkKeepsEachProviderApart()
    {
        const RecordBench bench;
        const QString toAnthropic = "post('/v1/messages', json.dumps(dict(model='m', messages=[])), "
                                    "root=urllib.parse.urlsplit(os.environ['ANTHROPIC_BASE_URL']).path, "
                                    "**{'x-api-key': os.environ['ANTHROPIC_API_KEY']})\n";
        QCOMPARE(bench.recordPython(toAnthropic + "ask('For OpenAI')")->finish(), 0);
        VERIFY_SAYS(outputOf(bench, "fork", {"--step", "0"}), "only the server of its first call");
        QCOMPARE(bench.server.requests().size(), 3);
        QCOMPARE(bench.server.requests().last().headers["x-api-key"], bench.key.toUtf8());
    }

    void anAgentThatCommitsFindsTheRepositoryAsItWas()
    {
        const RecordBench bench(echo());
        const QString git = "git -c user.name=A -c user.email=a@example.org ";
        bench.writeScript("import subprocess\nlook = lambda: ask('git ' + subprocess.getoutput('git status "
                          "--short; git log --format=%s'))\n"
                          "look()\nopen('made', 'w').write('new')\nsubprocess.run('git add made && "
                          + git + "commit -qm second', shell=True, check=True)\nlook()\n");
        QCOMPARE(QProcess::execute(
                     "sh", {"-c", "cd \"$0\" && git init -q && git add . && " + git + "commit -qm first",
                            bench.path("work")}),
                 0);
        QCOMPARE(bench.record({"/usr/bin/python3", "agent.py"})->finish(), 0);
        VERIFY_SAYS(outputOf(bench, "replay"), "does today what it did");

        const QMap<QString, QString> refs = refsOf(bench.path("work"));
        bench.writeScript("pass");
        const QString shown = outputOf(bench, "fork", {"--step", "2"});
        VERIFY_SAYS(shown, "has agent.py as it was when the recording began");
        QCOMPARE(bench.server.requests().size(), 2);
        QCOMPARE(refsOf(bench.path("work")), refs);
    }

    void anImportedRecordingRunsOnlyOnceTheUserAgrees()
    {
        const RecordBench bench(echo());
        QCOMPARE(bench.recordPython("ask('one')\nask('two', text(ask('three')), 'four')")->finish(), 0);
        outputOf(bench, "export", {"--format", "json", "--files", "all", "-o", bench.path("run.json")});
        const RecordBench elsewhere(echo());
        QCOMPARE(elsewhere.cli({"import", bench.path("run.json")})->finish(), 0);
        VERIFY_SAYS(outputOf(elsewhere, "replay"),
                    "not yet agreed to run its command: /usr/bin/python3 agent.py");
        VERIFY_SAYS(outputOf(elsewhere, "fork", {"--step", "1"}), "--trust-command");
        VERIFY_SAYS(outputOf(elsewhere, "replay", {"--trust-command"}), "(requests: 3)");
        VERIFY_SAYS(outputOf(elsewhere, "replay"), "(requests: 3)");
        QVERIFY(elsewhere.server.requests().isEmpty());
    }
};

REINS_TEST(CliProgramForkTest)

} // namespace reins::test

#include "CliProgramForkTest.moc"
