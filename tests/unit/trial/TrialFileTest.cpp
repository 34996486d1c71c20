#include "trial/TrialFile.h"

#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QFileInfo>
#include <QTemporaryDir>

using namespace reins;
using namespace reins::test;

class TrialFileTest : public QObject
{
    Q_OBJECT

private slots:
    void readsFoldersWithoutTheChecks()
    {
        const QTemporaryDir folder;
        makeFile(folder.filePath("data/prices.csv"), "40,2");
        makeFile(folder.filePath("run.sh"), "true");
        QVERIFY(QFile::setPermissions(folder.filePath("run.sh"), QFile::ReadOwner | QFile::ExeOwner));
        QVERIFY(QFile::link("data/prices.csv", folder.filePath("latest")));
        makeFile(folder.filePath("checks/expected.txt"), "42");
        makeFile(folder.filePath("t.yaml"),
                 "\xEF\xBB\xBFtasks:\r\n- name: total\r\n  task: Add up\r\n  files: .\r\n"
                 "  check: '! false'\r\n  check_files: checks\r\nrepeat: 3\r\n");
        const Result<trial::Trial> read = trial::loadTrialFile(folder.filePath("t.yaml"));
        if (!read)
            QFAIL(qPrintable(read.error()));
        const trial::Trial stored = trial::Trial::fromJson(read->toJson());
        QCOMPARE(stored.plan().toJson(), read->plan().toJson());
        QCOMPARE(stored.plan().attempts.size(), 3);
        const trial::TrialTask &task = stored.tasks.first();
        QCOMPARE(task.check, "! false");
        QCOMPARE(task.files.entries.keys(), (QStringList{"data", "data/prices.csv", "latest", "run.sh"}));
        QCOMPARE(task.checkFiles.entries.keys(), QStringList("expected.txt"));

        QVERIFY(task.files.writeTo(folder.filePath("copy")));
        QCOMPARE(contentOf(folder.filePath("copy/latest")), "40,2");
        QVERIFY(QFileInfo(folder.filePath("copy/run.sh")).isExecutable());
    }

    void namesTheLineOfAMistake_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const QString task = "tasks:\n- name: a\n  task: Do it\n  check: 'true'\n";
        const QString variant = task + "variants:\n- name: v\n";
        QTest::newRow("syntax") << QString(task + "  files: a: b\n") << "line 5 is not valid YAML";
        QTest::newRow("no tasks") << "repeat: 2\n" << "line 1: List the tasks";
        QTest::newRow("not a map") << "- a\n" << "line 1: A trial should have keys";
        QTest::newRow("misspelt") << QString(task + "repaet: 2\n") << "line 5: A trial has no key \"repaet\"";
        QTest::newRow("twice") << QString(task + "  check: 'false'\n")
                               << "line 5: check is given a second time";
        QTest::newRow("no check") << QString(task + "- {name: b, task: c}\n")
                                  << "line 5: A task needs \"check\"";
        QTest::newRow("same name") << QString(task + "- {name: a, task: c, check: d}\n")
                                   << "line 5: The name \"a\" is used twice";
        QTest::newRow("comma") << QString(task + "- {name: b, task: one, two, check: d}\n")
                               << "has a comma in quotes";
        QTest::newRow("negation") << QString(task + "- name: b\n  task: é\n  check: ! grep x y\n")
                                  << "line 7: Put a command";
        QTest::newRow("brackets") << QString(task + "- name: b\n  task: c\n  check: [ -e y ]\n")
                                  << "line 7: check should be text";
        QTest::newRow("no folder") << QString(task + "  files: ./gone\n") << "gone does not exist";
        QTest::newRow("outside") << QString(task + "  files:\n    ../x: y\n")
                                 << "line 6: \"../x\" should be a path inside";
        QTest::newRow("same files") << QString(task + "  files: .\n  check_files: .\n")
                                    << "line 5: These files belong to a check";
        QTest::newRow("repeat") << QString(task + "repeat: 0\n") << "line 5: repeat takes a whole number";
        QTest::newRow("two trials") << QString(task + "---\n" + task) << "line 6: A second trial";
        QTest::newRow("strategy") << QString(variant + "  strategy: reakt\n")
                                  << "line 7: There is no strategy";
        QTest::newRow("profile") << QString(variant + "  profile: nowhere\n")
                                 << "line 7: There is no profile";
        QTest::newRow("temperature") << QString(variant + "  temperature: 0,7\n")
                                     << "line 7: temperature takes a number";
        QTest::newRow("server") << QString(variant + "  base_url: x\n") << "line 7: A variant has no key";
        QTest::newRow("template") << QString(variant + "  templates:\n    react/rules: x\n")
                                  << "line 8: There is no template";
        QTest::newRow("placeholder") << QString(variant + "  templates:\n    react/next: '{{x}}'\n")
                                     << "line 8: Unknown placeholder";
    }

    void namesTheLineOfAMistake()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        const QTemporaryDir folder;
        makeFile(folder.filePath("t.yaml"), text.toUtf8());
        const Result<trial::Trial> read = trial::loadTrialFile(folder.filePath("t.yaml"));
        QVERIFY(!read);
        VERIFY_SAYS(read.error(), message);
    }
};

REINS_TEST(TrialFileTest)

#include "TrialFileTest.moc"
