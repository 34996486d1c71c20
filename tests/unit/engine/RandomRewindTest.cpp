#include "sandbox/Sandbox.h"
#include "support/Await.h"
#include "support/RandomChanges.h"
#include "support/Rewinding.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

namespace reins::test {

/// Every snapshot of random changes restores exactly: by rewinds in any order, their undoing, and forks.
class RandomRewindTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (const Result<> sandbox = Sandbox::probe(); !sandbox)
            QSKIP(qPrintable(sandbox.error()));
    }

    void everySnapshotRestoresExactly_data()
    {
        QTest::addColumn<quint32>("seed");
        const int seeds = std::max(4, qEnvironmentVariableIntValue("REINS_SEEDS"));
        for (int seed = 1; seed <= seeds; ++seed)
            QTest::addRow("%d", seed) << static_cast<quint32>(seed);
    }

    void everySnapshotRestoresExactly()
    {
        constexpr int steps = 6;
        QFETCH(const quint32, seed);
        RandomChanges random(seed);
        EngineRig rig;
        const QString root = rig.options.workspace;
        shellIn(root, random.script(20));
        QStringList trees{treeOf(root)};
        for (int step = 1; step <= steps; ++step) {
            rig.options.maxSteps = step;
            rig.model.propose("execute_shell", {{"command", random.script(15)}});
            QCOMPARE(rig.runToEnd()["cause"], "step_limit");
            trees.append(treeOf(root));
            QVERIFY(trees.last() != trees.at(step - 1));
            if (random.below(2) == 0)
                shellIn(root, random.script(4));
        }

        for (QList<int> left{0, 1, 2, 3, 4, 5, steps}; !left.isEmpty();) {
            const int step = left.takeAt(random.below(left.size()));
            shellIn(root, random.script(3));
            const QString before = treeOf(root);
            QCOMPARE(rewindAll(rig, {RewindScope::BackTo, step}), QString());
            QCOMPARE(treeOf(root), trees.at(step));
            if (before != trees.at(step) && random.below(2) == 0) {
                QCOMPARE(rewindAll(rig, {RewindScope::Rewind}), QString());
                QCOMPARE(treeOf(root), before);
            }
        }

        ForkRequest fork = forkRequestAt(rig, 1 + random.below(steps));
        fork.options.maxSteps = fork.step;
        QCOMPARE(followFork(rig, fork), QString());
        QCOMPARE(rig.end()["cause"], "step_limit");
        QCOMPARE(treeOf(fork.options.workspace), trees.at(fork.step));
        QCOMPARE(rewindAll(rig, {RewindScope::BackTo, 0}), QString());
        QCOMPARE(treeOf(fork.options.workspace), trees.first());
    }
};

REINS_TEST(RandomRewindTest)

} // namespace reins::test

#include "RandomRewindTest.moc"
