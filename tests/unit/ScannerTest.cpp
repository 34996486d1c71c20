#include "workspace/Scanner.h"
#include "CommandRig.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "util/PathBytes.h"

#include <QCryptographicHash>

#include <sys/stat.h>

namespace reins::test {

class ScannerTest : public QObject
{
    Q_OBJECT

    static std::optional<QByteArray> keepNothing(QIODevice & /*file*/, bool /*hasEarlierVersion*/)
    {
        return {};
    }

    static QStringList taken(Scanner &scanner)
    {
        QStringList lines;
        while (scanner.hasQueued()) {
            for (const FileChange &change : scanner.takeChanges(keepNothing)) {
                const QLatin1String kind(namesOf(change.state.kind).at(size_t(change.state.kind)));
                lines.append(
                    QString("%1 %2 %3")
                        .arg(kind, change.path, QString::fromUtf8(change.content.value_or(QByteArray())))
                        .trimmed());
            }
        }
        return lines;
    }
    static QStringList scanned(Scanner &scanner)
    {
        return scanner.scanAll({}) ? taken(scanner) : QStringList{"failed"};
    }

private slots:
    void recordsEverythingButGit()
    {
        const CommandRig rig;
        makeFile(rig.path(".gitignore"), "*");
        makeFile(rig.path(".git/HEAD"), "x");
        makeFile(rig.path("sub/.git"), "x");
        makeFile(rig.path("sub/a"), "1\r\n2");
        makeFile(rig.path("huge"), "");
        QVERIFY(QFile::resize(rig.path("huge"), FileChange::largestContent + 1));
        QVERIFY(QDir().mkpath(rig.path("empty")));
        QVERIFY(QFile::link("../data", rig.path("link")));
        QCOMPARE(mkfifo(qPrintable(rig.path("pipe")), 0600), 0);
        Scanner scanner(rig.workspace.root(), {});
        QCOMPARE(scanned(scanner),
                 QStringList({"file .gitignore *", "folder empty", "skipped huge", "link link ../data",
                              "skipped pipe", "folder sub", "file sub/a 1\r\n2"}));
        QCOMPARE(scanned(scanner), QStringList());
    }

    void seesEveryRewriteHoweverQuick()
    {
        const CommandRig rig;
        Scanner scanner(rig.workspace.root(), {});
        for (int number = 100; number < 300; ++number) {
            makeFile(rig.path("a"), QByteArray::number(number));
            QCOMPARE(scanned(scanner), QStringList{"file a " + QString::number(number)});
        }
    }

    void readsNothingAgainOnceItHasSettled()
    {
        const CommandRig rig;
        makeFile(rig.path("a"), "1");
        FileState state;
        QVERIFY(QTest::qWaitFor([&] {
            Scanner first(rig.workspace.root(), {});
            first.scanPath("a");
            state = first.takeChanges(keepNothing).first().state;
            return !state.stamp.isEmpty();
        }));
        QCOMPARE(state.hash, QCryptographicHash::hash("1", QCryptographicHash::Sha256));
        Scanner resumed(rig.workspace.root(), {{"a", state}});
        QVERIFY(resumed.scanAll({}));
        QVERIFY(!resumed.hasQueued());

        QCOMPARE(chmod(qPrintable(rig.path("a")), 0751), 0);
        QVERIFY(resumed.scanAll({}));
        QCOMPARE(resumed.takeChanges(keepNothing).value(0).state.mode, 0751);
    }

    void seesAFolderBecomeALink()
    {
        const CommandRig rig;
        makeFile(rig.path("a/file"), "1");
        Scanner scanner(rig.workspace.root(), {});
        scanned(scanner);
        QVERIFY(QDir().rename(rig.path("a"), rig.outside("moved")));
        QVERIFY(QFile::link("../moved", rig.path("a")));
        QCOMPARE(scanned(scanner), QStringList({"link a ../moved", "absent a/file"}));
    }

    void keepsANameThatIsNotUtf8()
    {
        const CommandRig rig;
        shellIn(rig.workspace.root(),
                R"sh(printf 1 > "$(printf 'caf\351')"; printf 2 > "$(printf 'caf\350')")sh");
        Scanner scanner(rig.workspace.root(), {});
        QCOMPARE(scanned(scanner), QStringList({"file " + pathFromBytes("caf\xE8") + " 2",
                                                "file " + pathFromBytes("caf\xE9") + " 1"}));
        QCOMPARE(scanned(scanner), QStringList());
        shellIn(rig.workspace.root(), "rm caf*");
    }

    void leavesRebuildableFoldersAlone_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<bool>("scanned");
        const QString tag = "echo 'Signature: 8a477f597d28d172789f06886806bc55' > ";
        const auto in = [](const QString &folder) {
            return QString("mkdir -p %1; echo 1 > %1/marker; ").arg(folder);
        };
        QTest::newRow("node_modules") << in("web/node_modules/a") << false;
        QTest::newRow("__pycache__") << in("__pycache__") << false;
        QTest::newRow("environment") << QString(in("env/lib") + "touch env/pyvenv.cfg") << false;
        QTest::newRow("cache") << QString(in("target") + tag + "target/CACHEDIR.TAG") << false;
        QTest::newRow("beside an environment's folders")
            << QString(in("env/notes") + "touch env/pyvenv.cfg") << true;
        QTest::newRow("an ordinary lib") << in("src/lib") << true;
        QTest::newRow("tag without signature") << QString(in("data") + "touch data/CACHEDIR.TAG") << true;
        QTest::newRow("the workspace itself")
            << QString(in("lib") + "touch pyvenv.cfg; " + tag + "CACHEDIR.TAG") << true;
        QTest::newRow("only ignored") << QString(in("data") + "echo data > .gitignore; git init -q") << true;
        QTest::newRow("tracked") << QString(in("node_modules") + "git init -q; git add -f .") << true;
        QTest::newRow("tracked by an inner repository")
            << QString(in("a/node_modules") + "cd a; git init -q; git add -f .") << true;
    }

    void leavesRebuildableFoldersAlone()
    {
        QFETCH(const QString, script);
        const CommandRig rig;
        shellIn(rig.workspace.root(), script);
        Scanner scanner(rig.workspace.root(), {});
        QTEST(scanned(scanner).join(u' ').contains("/marker"), "scanned");
    }

    void goesOnScanningWhatASnapshotHas()
    {
        const CommandRig rig;
        makeFile(rig.path("data/a"), "1");
        makeFile(rig.path("node_modules/a/index.js"), "1");
        Scanner scanner(rig.workspace.root(), {});
        scanned(scanner);
        scanner.scanPath("node_modules/a/index.js");
        QCOMPARE(taken(scanner), QStringList{"file node_modules/a/index.js 1"});
        makeFile(rig.path("data/CACHEDIR.TAG"), "Signature: 8a477f597d28d172789f06886806bc55");
        for (const QString &path :
             QStringList{"data/b", "node_modules/a/index.js", "node_modules/a/other.js"})
            makeFile(rig.path(path), "2");
        QCOMPARE(scanned(scanner).mid(1), QStringList({"file data/b 2", "file node_modules/a/index.js 2"}));
    }

    void scansOnePathWithItsTargetAndParents()
    {
        const CommandRig rig;
        makeFile(rig.path("a/b/file"), "1");
        makeFile(rig.path("other"), "2");
        QVERIFY(QFile::link("a/b/file", rig.path("link")));
        Scanner scanner(rig.workspace.root(), {});
        scanner.scanPath("../data");
        QVERIFY(!scanner.hasQueued());
        scanner.scanPath("./link");
        QCOMPARE(taken(scanner),
                 QStringList({"folder a", "folder a/b", "file a/b/file 1", "link link a/b/file"}));
    }

    void recordsNoDeletionThatItDidNotSee()
    {
        const CommandRig rig;
        makeFile(rig.path("a"), "1");
        makeFile(rig.path("b"), "2");
        Scanner scanner(rig.workspace.root(), {});
        scanned(scanner);
        std::stop_source stopped;
        stopped.request_stop();
        QVERIFY(scanner.scanAll(stopped.get_token()));
        QCOMPARE(taken(scanner), QStringList());

        QVERIFY(QDir(rig.workspace.root()).removeRecursively());
        const Result<> scan = scanner.scanAll({});
        QVERIFY(!scan);
        VERIFY_SAYS(scan.error(), "has gone");
        QVERIFY(!scanner.hasQueued());
    }
};

REINS_TEST(ScannerTest)

} // namespace reins::test

#include "ScannerTest.moc"
