#include "config/Examples.h"
#include "prompts/TemplateFolder.h"
#include "strategies/Registry.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QProcess>
#include <QTest>

namespace reins::test {

class ExamplesTest : public QObject
{
    Q_OBJECT

    static RunOptions exampleOf(const QString &strategy)
    {
        for (const Example &example : loadExamples()) {
            if (example.options.strategy == strategy)
                return example.options;
        }
        return {};
    }

private slots:
    void eachStrategyHasOneThatStarts_data()
    {
        QTest::addColumn<QString>("strategy");
        for (const StrategyGuide &guide : strategyGuides())
            QTest::newRow(qPrintable(guide.name)) << guide.name;
    }

    void eachStrategyHasOneThatStarts()
    {
        QFETCH(const QString, strategy);
        EngineRig rig;
        RunOptions example = exampleOf(strategy);
        example.baseUrl = rig.options.baseUrl;
        example.model = rig.options.model;
        example.workspace = rig.options.workspace;
        rig.options = example;
        QCOMPARE(rig.start(), QString());
        QVERIFY(!rig.end().isEmpty());
        QVERIFY(rig.prompt(0).contains(example.goal().section('\n', 0, 0)));
    }

    void eachStrategyHasAGuide()
    {
        // The refusal lists those that are registered.
        QStringList registered = findStrategy("none").error().section(": ", -1).chopped(1).split(", ");
        for (const StrategyGuide &guide : strategyGuides()) {
            QVERIFY2(registered.removeOne(guide.name), qPrintable(guide.name));
            QVERIFY2(TemplateFolder::names().contains(guide.mainTemplate), qPrintable(guide.name));
        }
        QCOMPARE(registered, QStringList());
    }

    void theShellGoalsCheckPassesOnlyASolution()
    {
        const QTemporaryDir folder;
        const auto passes = [&folder] {
            QProcess shell;
            shell.setWorkingDirectory(folder.path());
            shell.start("sh", {"-c", exampleOf("meta").check});
            return shell.waitForFinished() && shell.exitCode() == 0;
        };
        const QByteArray count =
            "tr -cs A-Za-z '\\n' | sort | uniq -c | sort -rn | awk 'NR == 1 { print $2 }'\n";
        QVERIFY(!passes());
        makeFile(folder.filePath("commonest.sh"), count);
        QVERIFY(!passes());
        makeFile(folder.filePath("commonest.sh"), "tr A-Z a-z | " + count);
        QVERIFY(passes());
    }

    void copiesItsFileButNeverOverOne()
    {
        const QTemporaryDir folder;
        RunOptions example = exampleOf("code");
        example.workspace = folder.path();
        const QString path = folder.filePath("example-cafe-sales.csv");
        QVERIFY(copyExampleFiles(example));
        QVERIFY(QFileInfo(path).size() > 100);
        QVERIFY(QFile::permissions(path).testFlag(QFile::WriteOwner));

        makeFile(path, "mine");
        QVERIFY(copyExampleFiles(example));
        QCOMPARE(QFileInfo(path).size(), 4);
        QVERIFY(exampleFilesFor(exampleOf("graph")).isEmpty());
    }
};

REINS_TEST(ExamplesTest)

} // namespace reins::test

#include "ExamplesTest.moc"
