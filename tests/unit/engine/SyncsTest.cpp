#include "journal/Database.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QFileInfo>
#include <QMutex>
#include <QTemporaryDir>
#include <QThread>

#include <sys/syscall.h>
#include <unistd.h>

namespace reins::test {

/// Sees every fsync() and fdatasync() of this process for as long as it lives, and makes one fail by giving
/// false.
class SyncWatcher
{
public:
    using Watch = std::function<bool(const QString &path)>;

    explicit SyncWatcher(Watch watch) { set(std::move(watch)); }
    ~SyncWatcher() { set({}); }
    Q_DISABLE_COPY_MOVE(SyncWatcher)

    static bool allows(int handle)
    {
        const QMutexLocker lock(&mutex);
        return !current || current(QFileInfo(QString("/proc/self/fd/%1").arg(handle)).symLinkTarget());
    }

private:
    static void set(Watch watch)
    {
        const QMutexLocker lock(&mutex);
        current = std::move(watch);
    }

    static inline QBasicMutex mutex;
    static inline Watch current;
};

/// What must be on the disk before something else happens.
class SyncsTest : public QObject
{
    Q_OBJECT

    static bool isLogWith(const QString &path, const char *text)
    {
        return path.endsWith("journal.sqlite-wal") && contentOf(path).contains(text);
    }

private slots:
    void runsNothingWhoseApprovalCannotBeSynced_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QJsonObject>("args");
        QTest::newRow("a file command")
            << "write_to_file" << QJsonObject{{"filename", "list.txt"}, {"text", "tea"}};
        QTest::newRow("the shell") << "execute_shell" << QJsonObject{{"command", "echo tea >list.txt"}};
    }

    void runsNothingWhoseApprovalCannotBeSynced()
    {
        QFETCH(const QString, command);
        QFETCH(const QJsonObject, args);
        EngineRig rig;
        rig.model.propose(command, args);
        const SyncWatcher watcher(
            [](const QString &path) { return !isLogWith(path, R"("verdict":"approved")"); });
        QCOMPARE(rig.runToEnd()["cause"], "storage");
        QVERIFY(!QFile::exists(rig.file("list.txt")));
    }

    void keepsAFileWhoseDraftCannotBeSynced()
    {
        EngineRig rig;
        makeFile(rig.file("list.txt"), "tea\n");
        rig.model.propose("append_to_file", {{"filename", "list.txt"}, {"text", "milk\n"}});
        rig.model.finish("Done.");
        const SyncWatcher watcher(
            [folder = rig.options.workspace](const QString &path) { return !path.startsWith(folder); });
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        VERIFY_SAYS(rig.prompt(1), "could not be changed");
        QCOMPARE(contentOf(rig.file("list.txt")), "tea\n");
    }

    void syncsAResultWhileTheModelWorksOnIt()
    {
        EngineRig rig;
        rig.model.propose("write_to_file", {{"filename", "list.txt"}, {"text", "tea"}});
        rig.model.respond({.ending = HttpResponse::Ending::Hang});
        std::atomic_bool synced = false;
        const SyncWatcher watcher([&synced](const QString &path) {
            synced = synced || isLogWith(path, "Created list.txt");
            return true;
        });
        QCOMPARE(rig.start(), "");
        QTRY_VERIFY_WITH_TIMEOUT(synced && rig.model.requests().size() == 2, 30'000);
        QCOMPARE(rig.events(EventType::End).size(), 0);
    }

    void plansAnEditOnlyAfterTheFirstSnapshot()
    {
        EngineRig rig;
        makeFile(rig.file("large"), QByteArray(qsizetype{2} * 1024 * 1024, 'x'));
        makeFile(rig.file("list.txt"), "tea\n");
        rig.model.propose("append_to_file", {{"filename", "list.txt"}, {"text", "milk\n"}});
        rig.model.finish("Done.");
        bool saved = false;
        // The snapshot stays in its pack's sync until the command has been proposed.
        const SyncWatcher watcher([&](const QString &path) {
            if (!path.startsWith(rig.dataFolder() + "/store/") || std::exchange(saved, true))
                return true;
            const QDeadlineTimer deadline(std::chrono::seconds(30));
            while (!isLogWith(rig.dataFolder() + "/journal.sqlite-wal", R"("effect":"command.0")")
                   && !deadline.hasExpired())
                QThread::msleep(10);
            makeFile(rig.file("list.txt"), "tea\nrice\n");
            return true;
        });
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QCOMPARE(contentOf(rig.file("list.txt")), "tea\nrice\nmilk\n");
    }

    void keepsOneThreadWaitingForASlowDisk()
    {
        const QTemporaryDir folder;
        Database database(folder.filePath("journal.sqlite"));
        database.executeOnce("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)");
        const std::function<void()> sync = database.backgroundSync();
        int syncs = 0;
        const SyncWatcher watcher([&](const QString & /*path*/) {
            for (int request = 0; syncs == 0 && request < 20; ++request)
                sync();
            return ++syncs > 0;
        });
        sync();
        QCOMPARE(syncs, 2);
        sync();
        QCOMPARE(syncs, 3);
    }

    void syncsALogThatNeedNotGrow()
    {
        EngineRig rig;
        for (const QString &name : QStringList{"a.txt", "b.txt", "c.txt"})
            rig.model.propose("write_to_file", {{"filename", name}, {"text", "tea"}});
        rig.model.finish("Done.");
        QSet<qint64> sizes;
        {
            const SyncWatcher watcher([&sizes](const QString &path) {
                if (isLogWith(path, R"("verdict":"approved")"))
                    sizes.insert(QFileInfo(path).size());
                return true;
            });
            QCOMPARE(rig.runToEnd()["answer"], "Done.");
        }
        QCOMPARE(sizes.size(), 1);
    }
};

REINS_TEST(SyncsTest)

} // namespace reins::test

static int watchedSync(int call, int handle)
{
    if (reins::test::SyncWatcher::allows(handle))
        return static_cast<int>(syscall(call, handle));
    errno = EIO;
    return -1;
}

// These take the place of the C library's, for SQLite too.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" int fsync(int handle)
{
    return watchedSync(SYS_fsync, handle);
}

extern "C" int fdatasync(int handle)
{
    return watchedSync(SYS_fdatasync, handle);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#include "SyncsTest.moc"
