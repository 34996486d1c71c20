#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QProcess>
#include <QTest>

namespace reins::test {

class SuiteTest : public QObject
{
    Q_OBJECT

private slots:
    void runsAClassAfterOneThatSkips()
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("REINS_GGUF");
        QProcess suite;
        suite.setProcessEnvironment(environment);
        suite.start(QCoreApplication::applicationFilePath(), {"RealModelTest", "ChangedWordsTest"});
        QVERIFY(suite.waitForFinished(120'000));
        const QString output = QString::fromUtf8(suite.readAllStandardOutput());
        VERIFY_SAYS(output, "SKIP   : reins::test::RealModelTest::initTestCase()");
        // Two of the lines are for initTestCase() and cleanupTestCase().
        QVERIFY2(output.count("PASS   : ") > 2, qPrintable(output));
        QCOMPARE(suite.exitCode(), 0);
    }
};

REINS_TEST(SuiteTest)

} // namespace reins::test

#include "SuiteTest.moc"
