#include "WindowRig.h"
#include "archive/Archive.h"
#include "support/Await.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "trial/AttemptDriver.h"

#include <QProcess>

namespace reins::test {

class TotalsTest : public QObject
{
    Q_OBJECT

private slots:
    void agreeEverywhereAfterAnOverflow()
    {
        WindowRig rig;
        rig.options.contextWindow = 16'000;
        rig.options.price = Price{1000, 1000, 1000};
        rig.model.respond(errorOf(400,
                                  "This model's maximum context length is 8192 tokens. However, your "
                                  "messages resulted in 9000 tokens.",
                                  "context_length_exceeded"));
        rig.model.respond(withUsage(streamOf(proposalText("task_complete", {{"reason", "Done."}})),
                                    {.promptTokens = 700, .completionTokens = 50}));

        std::optional<trial::Attempt> attempt;
        auto *driver = new trial::AttemptDriver(
            *rig.engine, {.task = {.check = "true"}, .options = rig.options}, {}, rig.window.get());
        connect(driver, &trial::AttemptDriver::ended, driver,
                [&attempt](const trial::Attempt &ended) { attempt = ended; });
        QVERIFY(WindowRig::waitFor([&attempt] { return attempt.has_value(); }));
        const QList<Event> events = await(rig.engine->events(attempt->run)).value();
        const auto refusal = std::ranges::find(events, EventType::Reply, &Event::type);
        QVERIFY(refusal != events.end());
        QCOMPARE(refusal->as<ReplyEvent>()->reply.usage.promptTokens, 9000);

        QCOMPARE(attempt->tokens, 750);
        QCOMPARE(attempt->cost.value_or(0), 0.75);

        QVERIFY(rig.chooseRun("Scout"));
        QVERIFY2(rig.shows("runStatus", " 750 tokens   ·   $0.75"), qPrintable(rig.text("runStatus")));

        const QString page = QString::fromUtf8(await(exportRun(*rig.engine, {.run = attempt->run})).value());
        VERIFY_SAYS(page, "750 tokens, ");

        QProcess cli;
        cli.start(QCoreApplication::applicationDirPath() + "/reins-cli",
                  {"show", attempt->run, "--data-dir", rig.engine->dataFolder()});
        QVERIFY(cli.waitForFinished());
        const QString shown = QString::fromUtf8(cli.readAllStandardOutput());
        VERIFY_SAYS(shown, "tokens: 700 in (0 cached) and 50 out, $0.7500");
        VERIFY_SAYS(shown, "tokens: 750, $0.7500");
    }
};

REINS_TEST(TotalsTest)

} // namespace reins::test

#include "TotalsTest.moc"
