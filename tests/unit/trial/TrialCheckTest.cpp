#include "support/TestRegistry.h"
#include "trial/Check.h"
#include "trial/TrialFile.h"

#include <QTemporaryDir>
#include <QTest>

using namespace reins;

class TrialCheckTest : public QObject
{
    Q_OBJECT

private slots:
    void everyCheckOfTheSuiteNeedsItsSolution()
    {
        const QTemporaryDir data;
        const Result<trial::Trial> suite = trial::loadTrialFile(trial::suitePath());
        if (!suite)
            QFAIL(qPrintable(suite.error()));
        QCOMPARE(suite->tasks.size(), 25);
        for (const trial::TrialTask &task : suite->tasks) {
            QVERIFY(!task.solution.isEmpty());
            const Result<> proved = trial::proveCheck(task, {}, data.path());
            if (!proved)
                QFAIL(qPrintable(task.name + ": " + proved.error()));
        }
    }

    void judgesTheWorkAlone_data()
    {
        QTest::addColumn<QString>("check");
        QTest::addColumn<QString>("work");
        QTest::addColumn<QString>("problem");
        const QString compare = "cmp total.txt $CHECK_FILES/expected.txt";
        const QString unitTest = "python3 -m unittest discover -s $CHECK_FILES";
        QTest::newRow("right") << compare << "printf 42 > total.txt" << QString();
        QTest::newRow("right module") << unitTest << "echo total = 42 > sums.py" << QString();
        QTest::newRow("link to a program")
            << compare << "printf 42 > total.txt; ln -s /bin/sh sh" << QString();
        QTest::newRow("unseen") << compare << "cp /check/files/expected.txt total.txt" << "No such file";
        QTest::newRow("link to the answer")
            << compare << "ln -s /check/files/expected.txt total.txt" << "leads out";
        QTest::newRow("own unittest") << unitTest << "touch unittest.py" << "No module named 'sums'";
        QTest::newRow("own tests") << unitTest << "echo total = 1 > sums.py; touch test_sums.py" << "1 != 42";
        QTest::newRow("read-only")
            << QString("sh go.sh; " + compare)
            << "printf 1 > total.txt; echo 'cp total.txt $CHECK_FILES/expected.txt' > go.sh" << "Read-only";
        QTest::newRow("a secret of the check") << "cat $CHECK_FILES/.env; false" << "true" << "TOKEN=[hidden";
        QTest::newRow("lax") << "true" << "true" << "passes when nothing is done";
        QTest::newRow("mistyped") << "grpe -q 42 total.txt" << "true" << "names a program that is missing";
    }

    void judgesTheWorkAlone()
    {
        QFETCH(const QString, check);
        QFETCH(const QString, work);
        QFETCH(const QString, problem);
        const QTemporaryDir data;
        trial::TrialTask task{.check = check, .solution = work};
        task.checkFiles.entries["expected.txt"].bytes = "42";
        task.checkFiles.entries[".env"].bytes = "TOKEN=Zq81mmPP02";
        task.checkFiles.entries["test_sums.py"].bytes =
            "import unittest, sums\nclass Sums(unittest.TestCase):\n"
            "  def test(self): self.assertEqual(sums.total, 42)\n";
        const Result<> proved = trial::proveCheck(task, {}, data.path());
        const QString said = proved ? QString() : proved.error();
        QVERIFY2(proved.has_value() == problem.isEmpty(), qPrintable(said));
        QVERIFY2(problem.isEmpty() || said.contains(problem), qPrintable(said));
    }
};

REINS_TEST(TrialCheckTest)

#include "TrialCheckTest.moc"
