#include "trial/Bisection.h"
#include "support/TestRegistry.h"

#include <QRandomGenerator>
#include <QTest>

namespace reins::test {

class BisectionTest : public QObject
{
    Q_OBJECT

    static constexpr int seeds = 200;

    struct Found
    {
        std::optional<int> step;
        int runs = 0;
    };

    static Found simulate(int seed, const std::function<double(int forkStep)> &rateFrom,
                          trial::BisectLimits limits = {.lastStep = 30})
    {
        QRandomGenerator random(seed);
        QMap<int, trial::Score> scores;
        int runs = 0;
        for (; const std::optional<int> step = trial::Bisection(limits, scores).nextFork(); ++runs) {
            ++scores[*step].runs;
            scores[*step].passed += random.generateDouble() < rateFrom(*step) ? 1 : 0;
        }
        return {trial::Bisection(limits, scores).stepAtFault(), runs};
    }

private slots:
    void namesTheStepAtWhichTheRateFalls()
    {
        int right = 0;
        int runs = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            const int fault = 1 + (seed % 29);
            const Found found = simulate(seed, [fault](int step) { return step < fault ? 0.8 : 0.1; });
            QCOMPARE_LE(found.runs, 60);
            right += found.step == fault ? 1 : 0;
            runs += found.runs;
        }
        qInfo("Right in %d of %d, with %.1f runs on average.", right, seeds, 1.0 * runs / seeds);
        QCOMPARE_GE(right, seeds * 90 / 100);
    }

    void namesNoneWhereTheRateIsLevel_data()
    {
        QTest::addColumn<double>("rate");
        for (const double rate : {0.0, 0.1, 0.3, 0.5, 0.8, 1.0})
            QTest::addRow("%.1f", rate) << rate;
    }
    void namesNoneWhereTheRateIsLevel()
    {
        QFETCH(const double, rate);
        int named = 0;
        for (int seed = 0; seed < seeds; ++seed)
            named += simulate(seed, [rate](int) { return rate; }).step ? 1 : 0;
        qInfo("Named one in %d of %d.", named, seeds);
        QCOMPARE_LE(named, seeds * 5 / 100);
    }

    void keepsToItsLimits()
    {
        const auto fallsAtSeven = [](int step) { return step < 7 ? 1 : 0; };
        QCOMPARE(simulate(0, fallsAtSeven, {.firstStep = 5, .lastStep = 9}).step, 7);
        QCOMPARE(simulate(0, fallsAtSeven, {.firstStep = 5, .lastStep = 9, .tries = 1}).runs, 4);
        const Found cut = simulate(0, fallsAtSeven, {.lastStep = 30, .mostRuns = 3});
        QVERIFY(cut.runs == 3 && !cut.step);
        const trial::Bisection longest({.lastStep = 3, .mostRuns = 500}, {{0, {250, 250}}, {2, {0, 250}}});
        QCOMPARE(longest.nextFork({}), std::nullopt);
        QCOMPARE(trial::Bisection({.lastStep = 3}, {{0, {250, 250}}, {1, {0, 250}}}).stepAtFault(), 1);
    }
};

REINS_TEST(BisectionTest)

} // namespace reins::test

#include "BisectionTest.moc"
