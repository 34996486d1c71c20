#include "ArchiveRig.h"
#include "archive/Alignment.h"
#include "engine/fork/Fork.h"
#include "support/TestRegistry.h"

namespace reins::test {

class ComparisonTest : public QObject
{
    Q_OBJECT

    static SharedComparison compare(const ArchiveRig &rig, const QString &a, const QString &b)
    {
        return await(compareRuns(*rig.engine, a, b)).value();
    }

    /// Such as "1=1 2~2 -+3".
    static QString outlineOf(const Comparison &comparison)
    {
        QStringList pairs;
        for (const StepPair &pair : comparison.pairs) {
            const auto number = [](const auto &step) {
                return step ? QString::number(step->number) : QString("-");
            };
            pairs.append(number(pair.a) + (pair.differs() ? '~' : '=') + number(pair.b));
        }
        return pairs.join(' ');
    }

private slots:
    void findsWhereRunsPart_data() { ArchiveRig::addStrategyRows(); }

    void findsWhereRunsPart()
    {
        QFETCH(const QString, strategy);
        if (const QString obstacle = ArchiveRig::obstacleTo(strategy); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        ArchiveRig rig;
        const QString tea = rig.writeNote(strategy, "tea");
        const SharedComparison same = compare(rig, tea, rig.writeNote(strategy, "tea"));
        QCOMPARE(same->verdict(), "The two runs took the same steps.");
        QCOMPARE(await(diffsAtEnd(*rig.engine, same))->files, "");

        const SharedComparison other = compare(rig, tea, rig.writeNote(strategy, "coffee"));
        QCOMPARE(other->pairs.size(), same->pairs.size());
        const qsizetype first = other->firstDifference();
        QVERIFY(first >= 0);
        QVERIFY(other->pairs.at(first).aspects.contains(Aspect::Reply));
        VERIFY_SAYS(await(diffsOfPair(*rig.engine, other, first))->reply, "coffee");
        VERIFY_SAYS(await(diffsAtEnd(*rig.engine, other))->files,
                    "+++ b/note.txt\n@@ -1 +1 @@\n-tea\n+coffee\n");
    }

    void findsItsWayBackAfterAnExtraStep()
    {
        ArchiveRig rig;
        QStringList runs;
        for (const QStringList &files : {QStringList{"a", "b"}, QStringList{"a", "extra", "b"}}) {
            for (const QString &file : files)
                rig.proposeWrite(file, "text\n");
            rig.model.finish("Done.");
            runs.append(rig.finishRun());
        }
        const SharedComparison comparison = compare(rig, runs[0], runs[1]);
        QCOMPARE(outlineOf(*comparison), "1=1 -~2 2=3 3=4");
        QCOMPARE(comparison->verdict(), "The first difference is at step 2: only in B.");
        VERIFY_SAYS(await(diffsOfPair(*rig.engine, comparison, 1))->files, "extra: absent → file");
    }

    void marksAForksEditedPrompt()
    {
        ArchiveRig rig;
        const QString parent = rig.writeNote("autogpt", "tea");
        rig.model.finish("Done.");
        const ForkRequest request{
            .parent = parent, .step = 1, .options = rig.options, .start = ForkRequest::Start::HoldPrompts};
        const QString fork = await(rig.engine->startFork(request, {})).value();
        const Hold hold = rig.nextHold();
        ChatRequest edited = requestIn(hold);
        edited.messages.append(Message("user", {{.label = "next", .text = "Be brief."}}));
        rig.decide(hold, decision::SendRequest{.request = edited});
        QCOMPARE(rig.end()["status"], "finished");

        const SharedComparison comparison = compare(rig, parent, fork);
        QCOMPARE(comparison->verdict(), "The first difference is at step 2: prompt.");
        VERIFY_SAYS(await(diffsOfPair(*rig.engine, comparison, 1))->prompt, "+Be brief.");
    }

    void showsThePromptThatLedToAnExtraStep()
    {
        ArchiveRig rig;
        QStringList runs;
        for (const QStringList &files : {QStringList{"a"}, QStringList{"extra", "a"}}) {
            for (const QString &file : files)
                rig.proposeWrite(file, "text\n");
            rig.model.finish("Done.");
            runs.append(rig.finishRun());
            rig.options.templates.insert("autogpt/performance", "Look first.");
        }
        const SharedComparison comparison = compare(rig, runs[0], runs[1]);
        QCOMPARE(outlineOf(*comparison), "1~1 -~2 2~3");
        VERIFY_SAYS(comparison->verdict(), "at step 1: prompt, reply");
        VERIFY_SAYS(await(diffsOfPair(*rig.engine, comparison, 0))->prompt, "+Look first.");
    }

    void setsTokensAndCostSideBySide()
    {
        ArchiveRig rig;
        rig.options.price = Price{.input = 1000, .cachedInput = 1000, .output = 1000};
        QStringList runs;
        for (const int tokens : {300, 120}) {
            rig.model.respond(withUsage(streamOf(proposalText("task_complete", {{"reason", "Done."}})),
                                        {.promptTokens = tokens, .completionTokens = 20}));
            runs.append(rig.finishRun());
        }
        QStringList rows;
        for (const ComparedFigure &figure : compare(rig, runs[0], runs[1])->figures())
            rows.append(QStringList{figure.name, figure.a, figure.b, figure.change}.join('|'));
        VERIFY_SAYS(rows.join('\n'), "Steps|1|1|\nTokens|320|140|−180\nCost|$0.32|$0.14|−$0.18\nTime|");
    }

    void alignsLongRunsAcrossAGap()
    {
        constexpr qsizetype size = 2600;
        constexpr qsizetype gap = 300;
        const auto itemOfRight = [](qsizetype right) { return right < 1900 ? right : right + gap; };
        const QList<AlignedPair> pairs = align(size, size - gap, [&](qsizetype left, qsizetype right) {
            return left == itemOfRight(right) ? 10 : 1;
        });
        QCOMPARE(pairs.size(), size);
        for (const AlignedPair &pair : pairs)
            QVERIFY(pair.right < 0 || pair.left == itemOfRight(pair.right));
    }

    void refusesARunThatHasGone()
    {
        ArchiveRig rig;
        const QString run = rig.writeNote("autogpt", "tea");
        VERIFY_SAYS(await(compareRuns(*rig.engine, run, "gone")).error(), "There is no run gone");
    }
};

REINS_TEST(ComparisonTest)

} // namespace reins::test

#include "ComparisonTest.moc"
