#include "../CliBench.h"
#include "Errands.h"
#include "journal/Journal.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QDir>
#include <QRandomGenerator>
#include <QTest>

#include <algorithm>
#include <csignal>
#include <utility>

namespace reins::test {

namespace {

constexpr int killedLineLength = 6000;

/// One run, and what must be true of it whenever its process has ended.
class KilledRun
{
public:
    explicit KilledRun(const QString &strategy)
        : m_strategy(strategy)
    {
        m_bench.model.setFallback(errandsFor(strategy, strategy == "code" ? 3 : 9, killedLineLength));
    }

    /// Starts the run, or resumes it if the journal has it.
    [[nodiscard]] std::unique_ptr<CliProcess> launch() const
    {
        if (!m_events.isEmpty())
            return m_bench.resume(m_events.first().run);
        return m_bench.run({"-c", "--strategy", m_strategy, "--task", "Do the errands", "--rounds", "50",
                            "--context-window", "200000"});
    }

    void verifyAfter(const CliProcess &cli)
    {
        QTRY_COMPARE_WITH_TIMEOUT(processesLeft(), QByteArray(), 30'000);
        try {
            readJournal();
        } catch (const StorageError &error) {
            QFAIL(qPrintable(error.message));
        }
        verifyPrintedIsJournaled(cli);
        verifyFilesAreWhole();
        verifyFinishedErrands();
    }

    void verifyAtTheEnd() const
    {
        QStringList names = QDir(m_bench.path("work")).entryList(QDir::Files | QDir::Hidden);
        for (const QString &known : QStringList{"ran.log", "list.txt", "last.txt", "solution.py"})
            names.removeOne(known);
        QCOMPARE(names, QStringList());
    }

private:
    /// The command lines of those that name the run's folder, or work in it.
    [[nodiscard]] QByteArray processesLeft() const
    {
        const QString folder = m_bench.folder.path();
        QByteArray left;
        for (const QString &process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
            QByteArray command = contentOf("/proc/" + process + "/cmdline");
            if (command.contains(folder.toUtf8())
                || QFile::symLinkTarget("/proc/" + process + "/cwd").startsWith(folder))
                left += command.replace('\0', ' ') + '\n';
        }
        return left;
    }

    /// From a copy, so that the next process has to recover it too.
    void readJournal()
    {
        const QTemporaryDir copy;
        for (const QFileInfo &file : QDir(m_bench.path("data")).entryInfoList({"journal.sqlite*"}))
            QVERIFY(QFile::copy(file.filePath(), copy.filePath(file.fileName())));
        Journal journal(copy.path());
        QCOMPARE(journal.database().value("PRAGMA integrity_check").toString(), "ok");
        const QList<RunSummary> runs = journal.runs();
        QVERIFY(runs.size() <= 1);
        const QList<Event> before =
            std::exchange(m_events, runs.isEmpty() ? QList<Event>() : journal.events(runs.first().id));
        QCOMPARE(runs.isEmpty(), m_events.isEmpty());
        QVERIFY(m_events.size() >= before.size());
        QVERIFY(
            std::ranges::equal(before, m_events.first(before.size()), {}, &Event::toJson, &Event::toJson));
        m_newEvents = m_events.sliced(before.size());
    }

    void verifyPrintedIsJournaled(const CliProcess &cli) const
    {
        auto next = m_newEvents.cbegin();
        for (const QJsonObject &printed : cli.events()) {
            next = std::find_if(next, m_newEvents.cend(), [&printed](const Event &event) {
                return nameOf(event.type()) == printed["type"].toString()
                       && event.effect.text() == printed["effect"].toString();
            });
            QVERIFY2(next != m_newEvents.cend(), qPrintable(printed["type"].toString() + " was lost"));
            ++next;
        }
    }

    [[nodiscard]] QByteArray file(const QString &name) const
    {
        return contentOf(m_bench.path("work/" + name));
    }

    [[nodiscard]] QList<int> errandsIn(const QString &name) const
    {
        QList<int> errands;
        for (const QByteArray &line : file(name).split('\n')) {
            if (!line.isEmpty())
                errands.append(errandIn({{"line", QString::fromLatin1(line.left(20))}}));
        }
        return errands;
    }

    void verifyFilesAreWhole() const
    {
        for (const QString &name : QStringList{"list.txt", "last.txt", "ran.log"}) {
            const QList<int> errands = errandsIn(name);
            QByteArray whole;
            for (const int errand : errands) {
                QVERIFY2(errands.count(errand) == 1, qPrintable(QString("Errand %1 ran twice").arg(errand)));
                whole += errandLine(errand, name == "ran.log" ? 0 : killedLineLength);
            }
            QCOMPARE(file(name), whole);
            QVERIFY(name == "ran.log" || !whole.isEmpty() || !QFile::exists(m_bench.path("work/" + name)));
        }
        if (QFile::exists(m_bench.path("work/solution.py")))
            QVERIFY(file("solution.py").trimmed().endsWith("print('whole')"));
    }

    /// Whatever has a result was done, and whatever was done has an intent.
    void verifyFinishedErrands() const
    {
        const QList<int> done = errandsIn("list.txt") + errandsIn("ran.log");
        const int lastWritten = errandsIn("last.txt").value(0);
        QHash<QString, QJsonObject> commands;
        QList<int> intended;
        int program = 0;
        for (const Event &event : m_events) {
            if (event.type() == EventType::Command)
                commands.insert(event.effect.text(), event.toJson());
            const QJsonObject args = commands.value(event.effect.text()).value("args").toObject();
            const QString name = args["filename"].toString();
            const int errand = name == "solution.py" ? (args.contains("text") ? 0 : program) : errandIn(args);
            if (event.type() == EventType::Decision)
                intended.append(errand);
            if (event.type() == EventType::Decision && name == "solution.py" && args.contains("text"))
                program = errandIn(args);
            if (event.type() == EventType::Result && event.toJson().value("ok").toBool() && errand > 0) {
                QVERIFY2(name == "last.txt" ? lastWritten >= errand : done.contains(errand),
                         qPrintable(QString("The work of errand %1 is missing").arg(errand)));
            }
        }
        for (const int errand : done)
            QVERIFY2(intended.contains(errand), qPrintable(QString("Errand %1 has no intent").arg(errand)));
    }

    QString m_strategy;
    CliBench m_bench;
    QList<Event> m_events;
    QList<Event> m_newEvents;
};

} // namespace

class KillTest : public QObject
{
    Q_OBJECT

    static int setting(const char *name, int otherwise)
    {
        return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
    }

    /// Within the start of the program, or just after one of its events, where the next write comes.
    static void killAtRandom(CliProcess &cli, QRandomGenerator &random)
    {
        const int lines = random.bounded(5) == 0 ? 0 : random.bounded(1, 20);
        const int microseconds = random.bounded(lines == 0 ? 60'000 : 1 << random.bounded(6, 15));
        if (!cli.waitForLines(lines))
            return;
        QThread::usleep(microseconds);
        cli.sendSignal(SIGKILL);
    }

private slots:
    void losesNothing_data()
    {
        QTest::addColumn<QString>("strategy");
        for (const QString &strategy : strategyNames())
            QTest::newRow(qPrintable(strategy)) << strategy;
    }

    void losesNothing()
    {
        QFETCH(const QString, strategy);
        const QStringList strategies = strategyNames();
        const qsizetype wanted = (setting("REINS_KILLS", 200) + strategies.size() - 1) / strategies.size();
        QRandomGenerator random((setting("REINS_SEED", 1) * 10U) + quint32(strategies.indexOf(strategy)));
        for (int kills = 0; kills < wanted;) {
            KilledRun run(strategy);
            for (int status = -1; status != 0;) {
                const std::unique_ptr<CliProcess> cli = run.launch();
                const bool killing = kills < wanted;
                if (killing)
                    killAtRandom(*cli, random);
                status = cli->finish();
                if (killing && status == -1)
                    ++kills;
                else if (status != 0) // Plans that are broken off count as failed.
                    VERIFY_SAYS(QString::fromUtf8(cli->errors()), "A node failed in each");
                run.verifyAfter(*cli);
                if (QTest::currentTestFailed())
                    return;
            }
            run.verifyAtTheEnd();
        }
    }

    void takesOverADeadLock_data()
    {
        QTest::addColumn<bool>("empty");
        QTest::newRow("killed while it was made") << true;
        QTest::newRow("its process id is in use again") << false;
    }

    void takesOverADeadLock()
    {
        QFETCH(const bool, empty);
        CliBench bench;
        bench.proposeWrite("a");
        bench.model.finish("Done.");
        const auto first = bench.run();
        QVERIFY(first->waitFor("Run it?"));
        first->sendSignal(SIGKILL);
        QCOMPARE(first->exitStatus(), -1);

        QLockFile living(bench.path("living"));
        QVERIFY(living.lock());
        const QFileInfoList locks = QDir(bench.path("data/locks")).entryInfoList(QDir::Files);
        QCOMPARE(locks.size(), 1);
        for (const QFileInfo &lock : locks)
            makeFile(lock.filePath(), empty ? QByteArray() : contentOf(living.fileName()));
        const auto second = bench.resume(first->run());
        QVERIFY2(second->finish("y\n") == 0, second->errors().constData());
    }

    void clearsAwayADraftAndNothingElse()
    {
        CliBench bench;
        makeFile(bench.path("work/sub/.reins-draft-") + QString(32, 'a'), "half");
        makeFile(bench.path("work/sub/.reins-draft-of-mine"), "mine");
        bench.model.finish("Done.");
        QCOMPARE(bench.run({"-c"})->finish(), 0);
        QCOMPARE(QDir(bench.path("work/sub")).entryList(QDir::Files | QDir::Hidden),
                 QStringList{".reins-draft-of-mine"});
    }

    void neverChangesAFileInPlace()
    {
        CliBench bench;
        const QString longest(255, 'n');
        makeFile(bench.path("work/" + longest), "old\n");
        QFile before(bench.path("work/" + longest));
        QVERIFY(before.open(QIODevice::ReadOnly));
        bench.model.propose("append_to_file", {{"filename", longest}, {"text", "new\n"}});
        bench.model.finish("Done.");
        QCOMPARE(bench.run({"-c"})->finish(), 0);
        QCOMPARE(contentOf(before.fileName()), "old\nnew\n");
        QCOMPARE(before.readAll(), "old\n");
    }
};

REINS_TEST(KillTest)

} // namespace reins::test

#include "KillTest.moc"
