#include "workspace/Scanner.h"
#include "CommandRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QCryptographicHash>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace reins::test {

class ScannerTest : public QObject
{
    Q_OBJECT

    static QStringList taken(Scanner &scanner)
    {
        QStringList lines;
        while (scanner.hasQueued()) {
            for (const FileChange &change : scanner.takeChanges()) {
                const QLatin1String kind(namesOf(change.state.kind).at(size_t(change.state.kind)));
                lines.append(
                    QString("%1 %2 %3").arg(kind, change.path, QString::fromUtf8(change.content)).trimmed());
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
        QVERIFY(QFile::resize(rig.path("huge"), Scanner::largestFile + 1));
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
            state = first.takeChanges().first().state;
            return !state.stamp.isEmpty();
        }));
        QCOMPARE(state.hash, QCryptographicHash::hash("1", QCryptographicHash::Sha256));
        Scanner resumed(rig.workspace.root(), {{"a", state}});
        QVERIFY(resumed.scanAll({}));
        QVERIFY(!resumed.hasQueued());

        QCOMPARE(chmod(qPrintable(rig.path("a")), 0751), 0);
        QVERIFY(resumed.scanAll({}));
        QCOMPARE(resumed.takeChanges().value(0).state.mode, 0751);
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

    void marksANameThatIsNotUtf8AsSkipped()
    {
        const CommandRig rig;
        const QByteArray path = QFile::encodeName(rig.path("caf")) + "\xE9.txt";
        close(creat(path.constData(), 0600));
        Scanner scanner(rig.workspace.root(), {});
        VERIFY_SAYS(scanned(scanner).join(' '), "skipped caf");
        QCOMPARE(scanned(scanner), QStringList());
        unlink(path.constData());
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
