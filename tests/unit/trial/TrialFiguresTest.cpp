#include "agent/FigureText.h"
#include "config/CsvTable.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "trial/Reports.h"

#include <QXmlStreamReader>

using namespace reins;
using namespace reins::trial;

class TrialFiguresTest : public QObject
{
    Q_OBJECT

private slots:
    void givesWilsonsInterval()
    {
        const auto inTenThousandths = [](Score score) {
            const Interval interval = wilsonInterval(score);
            return QList{qRound(interval.low * 1e4), qRound(interval.high * 1e4)};
        };
        QCOMPARE(inTenThousandths({81, 263}), (QList{2553, 3662}));
        QCOMPARE(inTenThousandths({0, 20}), (QList{0, 1611}));
        QCOMPARE(inTenThousandths({5, 5}), (QList{5655, 10000}));
        QCOMPARE(inTenThousandths({0, 0}), (QList{0, 10000}));
    }

    void tellsSmallCostsApart()
    {
        QStringList texts;
        for (const double dollars : {0.0, 1e-7, 0.00003, 0.00008, 0.0123, 0.0149, 0.05, 0.126, 20.0})
            texts.append(dollarText(dollars));
        QCOMPARE(texts.join(' '),
                 "$0.00 under $0.000001 $0.00003 $0.00008 $0.0123 $0.0149 $0.05 $0.13 $20.00");
    }

    void comparesTaskByTask()
    {
        // The lady tasting tea, and then a sign test.
        QCOMPARE(chanceOfDifference({{{4, 4}, {0, 4}}}), 2.0 / 70);
        QCOMPARE(chanceOfDifference({{{1, 4}, {3, 4}}}), 34.0 / 70);
        QList<std::pair<Score, Score>> tasks(6, {{1, 1}, {0, 1}});
        QCOMPARE(chanceOfDifference(tasks), 2.0 / 64);
        // Tasks that both pass, or that one has not run, say nothing.
        tasks.append({{{9, 9}, {9, 9}}, {{20, 20}, {0, 0}}});
        QCOMPARE(chanceOfDifference(tasks), 2.0 / 64);
        QCOMPARE(chanceOfDifference({{{2500, 5000}, {2500, 5000}}}), 1.0);
    }

    void asksMoreOfTheBestOfMany()
    {
        Results results{.tasks = {"t"}};
        const auto add = [&results](const QString &variant, Outcome outcome) {
            results.variants.append(variant);
            for (int number = 1; number <= 4; ++number)
                results.attempts.append(
                    {.task = "t", .variant = variant, .number = number, .outcome = outcome});
        };
        add("a", Outcome::Passed);
        add("b", Outcome::Failed);
        add("down", Outcome::Outage);
        VERIFY_SAYS(textReport(results), "“a” does better than “b”,");
        VERIFY_SAYS(textReport(results), "server outage, and not counted: down 4.");
        add("c", Outcome::Failed);
        VERIFY_SAYS(textReport(results), "between “a” and each of “b”, “c” is within the noise");
    }

    void writesAnyTextSafely()
    {
        const QString said =
            "=HYPERLINK(\"x\")\n]]></failure>&\x1b[1m" + QString(QChar(0xFFFF)) + QChar(0xD800) + QChar(0);
        const Results results{.name = said,
                              .tasks = {"@t"},
                              .variants = {said},
                              .attempts = {{.task = "@t",
                                            .variant = said,
                                            .outcome = Outcome::Failed,
                                            .ending = "finished",
                                            .reason = said}}};
        QXmlStreamReader xml(junitReport(results));
        QString failure;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"failure")
                failure = xml.readElementText();
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        VERIFY_SAYS(failure, "]]></failure>&");

        const CsvTable table = CsvTable::parse(csvReport(results).replace("\r\n", "\n"), ',');
        QVERIFY(!table.broken);
        QCOMPARE(table.rows.at(1).size(), table.rows.at(0).size());
        QCOMPARE(table.rows.at(1).first(), "'@t");
        QVERIFY(table.rows.at(1).last().startsWith("'=HYPERLINK(\"x\")\n"));
    }
};

REINS_TEST(TrialFiguresTest)

#include "TrialFiguresTest.moc"
