#include "../CliBench.h"
#include "journal/FileHistory.h"
#include "support/RandomChanges.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

#include <QTest>
#include <QThread>

#include <csignal>
#include <mutex>

namespace reins::test {

namespace {

/// A workspace in which an agent and a user take turns at random. The user's files are in `mine`, which the
/// agent changes only now and then. Each version that the user saves must stay in the workspace or in a
/// snapshot.
class SharedWork
{
public:
    explicit SharedWork(quint32 seed)
        : m_random(seed)
    {
        m_bench.model.setFallback([this](const HttpRequest &) {
            const std::scoped_lock lock(m_mutex);
            return streamOf(proposalText("execute_shell", {{"command", m_script}}));
        });
        shellIn(work(), "mkdir theirs; cd theirs; " + m_random.script(10));
        userSaves();
        agentActs(false);
    }

    void takeATurn()
    {
        switch (m_random.below(9)) {
        case 0:
        case 1:
            userSaves();
            break;
        case 2:
        case 3:
            agentActs(false);
            break;
        case 4:
            agentActs(true);
            break;
        case 5:
        case 6:
            undo();
            break;
        case 7:
            forkAndDelete();
            break;
        default:
            deleteAnotherRun();
        }
        verifyRecoverable();
    }

private:
    [[nodiscard]] QString work() const { return m_bench.path("work"); }

    [[nodiscard]] QSet<QByteArray> hashesOnDisk() const
    {
        QSet<QByteArray> hashes;
        for (const QString &line :
             shellIn(work(), "find . -type f -exec sh -c 'for f; do sha256sum < \"$f\"; done' sh {} +")
                 .split('\n'))
            hashes.insert(QByteArray::fromHex(line.left(64).toLatin1()));
        return hashes;
    }

    void userSaves()
    {
        const QString name =
            QStringList{"a", "b c", R"sh($(printf 'caf\351'))sh", "d/e"}.at(m_random.below(4));
        const QString script =
            QString(R"sh(f="mine/%1"; mkdir -p mine/d; sha256sum < "$f" 2>&- || true;)sh"
                    R"sh({ echo %2; seq %3; } > "$f"; ln -sf a mine/link; sha256sum < "$f")sh")
                .arg(name)
                .arg(++m_saves)
                .arg(m_random.below(3) == 0 ? 400'000 : 3);
        const QStringList hashes = shellIn(work(), "exec 2>&-; " + script).split('\n', Qt::SkipEmptyParts);
        // What the user overwrites themselves is theirs to lose.
        m_saved.remove(QByteArray::fromHex(hashes.first().left(64).toLatin1()));
        m_untouched.remove(QByteArray::fromHex(hashes.first().left(64).toLatin1()));
        m_saved.insert(QByteArray::fromHex(hashes.last().left(64).toLatin1()));
        m_untouched.insert(QByteArray::fromHex(hashes.last().left(64).toLatin1()));
    }

    void agentActs(bool killed)
    {
        const bool harms = m_random.below(3) == 0;
        const QString harm =
            QStringList{"rm -r mine", "mv mine/* theirs", "for f in mine/*; do echo 1 > \"$f\"; done"}.at(
                m_random.below(3));
        {
            const std::scoped_lock lock(m_mutex);
            m_script =
                (harms ? harm : QString("true")) + "; mkdir -p theirs; cd theirs; " + m_random.script(8);
        }
        const QStringList limit{"-c", "-l", QString::number(steps() + 1)};
        const auto cli = m_run.isEmpty() ? m_bench.run(limit) : m_bench.resume(m_run, limit);
        if (killed && cli->waitForLines(1 + m_random.below(6))) {
            QThread::usleep(m_random.below(40'000));
            cli->sendSignal(SIGKILL);
        }
        const int status = cli->finish();
        QVERIFY2(status == 3 || (killed && status == -1), cli->errors().constData());
        m_run = m_run.isEmpty() ? cli->run() : m_run;
        // The sandbox ends a moment after Reins.
        QTRY_VERIFY(!shellIn("/proc", "grep -ls '" + work().chopped(1) + "[k]' */cmdline || true")
                         .contains("cmdline"));
        // A step that was broken off may still do the harm that was meant for it.
        if (harms || std::exchange(m_harmPending, false))
            m_untouched.clear();
        m_harmPending = status == -1;
    }

    void undo()
    {
        const QString step = QString::number(m_random.below(steps() + 1));
        const QList<QStringList> ways{
            {"--step", step}, {"--undo-step", step == "0" ? QString("1") : step}, {"--undo"}};
        const bool insists = m_random.below(4) == 0;
        const auto cli = m_bench.cli(QStringList{"rewind", m_run} + ways.at(m_random.below(3))
                                     + (insists ? QStringList("--yes") : QStringList()));
        QVERIFY(cli->finish() >= 0);
        if (insists)
            m_untouched.clear();
    }

    void forkAndDelete()
    {
        const QString before = treeOf(work());
        const QString step = QString::number(1 + m_random.below(steps()));
        const auto fork =
            m_bench.cli({"fork", m_run, "--json", "--step", step, "-l", QString::number(step.toInt() + 1),
                         "--workspace", m_bench.path("fork" + QString::number(++m_saves))});
        QVERIFY2(fork->finish() == 3, fork->errors().constData());
        QCOMPARE(m_bench.cli({"delete", fork->run()})->finish(), 0);
        QCOMPARE(treeOf(work()), before);
    }

    /// It has the same contents in the store.
    void deleteAnotherRun()
    {
        {
            const std::scoped_lock lock(m_mutex);
            m_script = "true";
        }
        const auto other = m_bench.run({"-c", "-l", "1"});
        QCOMPARE(other->finish(), 3);
        const auto deletion = m_bench.cli({"delete", other->run()});
        QThread::usleep(m_random.below(100'000));
        deletion->sendSignal(SIGKILL);
        QVERIFY(deletion->finish() <= 0);
    }

    [[nodiscard]] int steps() const
    {
        return m_run.isEmpty() ? 0 : Journal(m_bench.path("data")).runs(m_run).value(0).steps;
    }

    void verifyRecoverable() const
    {
        const QSet<QByteArray> onDisk = hashesOnDisk();
        QVERIFY2(onDisk.contains(m_untouched), "A file of the user's was changed unasked.");
        Journal journal(m_bench.path("data"));
        QSet<QByteArray> recorded;
        for (const QList<PathVersion> &versions : readFileHistory(journal, m_run)) {
            for (const PathVersion &version : versions) {
                if (version.state.hasContent())
                    recorded.insert(version.state.hash);
            }
        }
        QVERIFY2((onDisk + recorded).contains(m_saved), "A version that the user saved is lost.");
        for (const QByteArray &hash : std::as_const(recorded))
            QVERIFY(journal.contents().stream(hash, [](const QByteArray &) { return true; }));
    }

    RandomChanges m_random;
    std::mutex m_mutex;
    QString m_script;
    CliBench m_bench;
    QString m_run;
    int m_saves = 0;
    bool m_harmPending = false;
    /// Every version, and those that nothing has been told to change.
    QSet<QByteArray> m_saved;
    QSet<QByteArray> m_untouched;
};

} // namespace

class NothingLostTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsWhatTheUserMade_data()
    {
        QTest::addColumn<quint32>("seed");
        for (int seed = 1; seed <= std::max(3, qEnvironmentVariableIntValue("REINS_SEEDS")); ++seed)
            QTest::addRow("%d", seed) << static_cast<quint32>(seed);
    }

    void keepsWhatTheUserMade()
    {
        QFETCH(const quint32, seed);
        SharedWork work(seed);
        for (int turn = 0; turn < 25 && !QTest::currentTestFailed(); ++turn)
            work.takeATurn();
    }
};

REINS_TEST(NothingLostTest)

} // namespace reins::test

#include "NothingLostTest.moc"
