#include "CliBench.h"
#include "support/Plans.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class CliGraphTest : public QObject
{
    Q_OBJECT

private slots:
    void printsThePlanTakesAnEditAndAsksOnlyAboutWhatIsStillHeld()
    {
        CliBench bench;
        bench.variables["EDITOR"] = "sed -i s/tea/milk/";
        bench.model.say(
            planOf({nodeOf(1, "recall", "'query': 'a'"), nodeOf(2, "recall", "'query': 'b'"),
                    nodeOf(3, "recall", "'query': 'c'"),
                    nodeOf(4, "write_to_file", "'filename': 'a', 'text': 'tea'", "'after': [1, 2, 3]")}));
        const auto cli = bench.cli({"run", "--strategy", "graph", "--task", "Note it", "--model", "scripted",
                                    "--workspace", bench.path("work")});
        QCOMPARE(cli->finish("edit\ny\ny -3\ny\n"), 0);
        QCOMPARE(contentOf(bench.path("work/a")), "milk");
        const QString shown = QString::fromUtf8(cli->output() + cli->errors());
        QVERIFY2(shown.contains("4. write_to_file, after 1, 2, 3"), qPrintable(shown));
        QCOMPARE(shown.count("Run it?"), 2);
    }
};

REINS_TEST(CliGraphTest)

} // namespace reins::test

#include "CliGraphTest.moc"
