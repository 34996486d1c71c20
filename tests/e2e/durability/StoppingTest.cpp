#include "../CliBench.h"
#include "engine/Engine.h"
#include "support/Await.h"
#include "support/McpServers.h"
#include "support/TestRegistry.h"

#include <QElapsedTimer>
#include <QTest>

#include <algorithm>
#include <csignal>

namespace reins::test {

namespace {

/// A run that gets stuck in one state each time that it is started or resumed.
class StuckRun
{
public:
    explicit StuckRun(const QString &state)
        : m_state(state)
    {
        bench.model.setFallback([this](const HttpRequest &) { return reply(); });
    }

    [[nodiscard]] QStringList options() const
    {
        if (m_state == "in an MCP call")
            return {"--mcp", m_lab.file(), "--allow", "lab__*"};
        if (m_state == "in a web fetch")
            return {"--allow-host", QUrl(m_site.url()).authority()};
        return m_state == "held" ? QStringList() : QStringList{"-c"};
    }

    /// How often it has got there. A hold shows only in the events.
    [[nodiscard]] qsizetype arrivals(Engine &engine) const
    {
        if (m_state == "in code")
            return contentOf(bench.path("work/count")).count('\n');
        if (m_state == "in an MCP call")
            return m_lab.calls();
        if (m_state == "in a web fetch")
            return m_site.requests().size();
        if (m_state != "held" && m_state != "backing off")
            return bench.model.requests().size();
        const QString run = await(engine.runs())->value(0).id;
        return std::ranges::count_if(
            await(engine.events(run)).value_or(QList<Event>()), [](const Event &event) {
                return event.type() == EventType::Held
                       || event.toJson().value("text").toString().contains("rate limit");
            });
    }

private:
    [[nodiscard]] HttpResponse reply() const
    {
        if (m_state == "waiting for a reply")
            return {.delayMs = 600'000};
        if (m_state == "streaming") {
            HttpResponse slow = streamOf(QString(6000, 'x'), "stop", 1);
            slow.chunkDelayMs = 20;
            return slow;
        }
        if (m_state == "backing off")
            return {.status = 429, .chunks = {"{}"}, .headers = {{"retry-after", "55"}}};
        if (m_state == "in an MCP call")
            return streamOf(proposalText("lab__hang", {}));
        if (m_state == "in a web fetch")
            return streamOf(proposalText("get_hyperlinks", {{"url", m_site.url()}}));
        return streamOf(
            proposalText("execute_shell", {{"command", "trap '' TERM INT; echo >> count; sleep 600; true"}}));
    }

    QString m_state;
    ScriptedMcp m_lab;
    HttpServer m_site{[](const HttpRequest &) {
        return HttpResponse{
            .contentType = "text/html", .chunks = {"<p>"}, .ending = HttpResponse::Ending::Hang};
    }};

public:
    CliBench bench;
};

} // namespace

class StoppingTest : public QObject
{
    Q_OBJECT

private slots:
    void stopsAndResumes_data()
    {
        QTest::addColumn<QString>("state");
        for (const char *state : {"waiting for a reply", "streaming", "backing off", "in code", "held",
                                  "in a web fetch", "in an MCP call"})
            QTest::newRow(state) << QString::fromLatin1(state);
    }

    /// No state ends by itself within 30 s. The times are printed, and not judged more closely than that.
    void stopsAndResumes()
    {
        QFETCH(const QString, state);
        StuckRun stuck(state);
        auto window = std::make_unique<Engine>(stuck.bench.path("data"));
        QElapsedTimer timer;

        const auto cli = stuck.bench.run(stuck.options());
        QTRY_COMPARE_WITH_TIMEOUT(stuck.arrivals(*window), 1, 60'000);
        timer.start();
        cli->sendSignal(SIGINT);
        QCOMPARE(cli->exitStatus(), 3);
        const qint64 interruptMs = timer.elapsed();

        const QString run = cli->run();
        const RunOptions options = *await(window->options(run));
        QVERIFY(await(window->resume(run, options, {})));
        QTRY_COMPARE_WITH_TIMEOUT(stuck.arrivals(*window), 2, 60'000);
        timer.start();
        window->stop(run);
        QVERIFY(QTest::qWaitFor([&] { return await(window->findRun(run))->status == RunStatus::Paused; },
                                60'000));
        const qint64 stopMs = timer.elapsed();

        // An engine remembers a rate limit, and would first sit it out.
        window = std::make_unique<Engine>(stuck.bench.path("data"));
        QVERIFY(await(window->resume(run, options, {})));
        QTRY_COMPARE_WITH_TIMEOUT(stuck.arrivals(*window), 3, 60'000);
        timer.start();
        window.reset();
        const qint64 closeMs = timer.elapsed();

        qInfo("Ctrl+C: %lld ms, Stop: %lld ms, closing: %lld ms", interruptMs, stopMs, closeMs);
        QVERIFY(std::max({interruptMs, stopMs, closeMs}) < 20'000);
        stuck.bench.model.finish("Done.");
        const auto last = stuck.bench.resume(run);
        QVERIFY2(last->finish("Leave that.\n") == 0, last->errors().constData());
    }
};

REINS_TEST(StoppingTest)

} // namespace reins::test

#include "StoppingTest.moc"
