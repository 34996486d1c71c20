#include "recorder/Fingerprint.h"
#include "support/TestRegistry.h"
#include "util/ShellWords.h"

#include <QTest>

namespace reins::test {

class FingerprintTest : public QObject
{
    Q_OBJECT

    static bool match(const QString &recorded, const QString &today)
    {
        const auto of = [](const QString &text) {
            return Fingerprint({.messages = {Message(role::user, {{.text = text}})}, .foreignFields = "{}"},
                               {});
        };
        return of(recorded).matches(of(today));
    }

private slots:
    void tellsDatesAndIdsFromRealDifferences_data()
    {
        QTest::addColumn<QString>("recorded");
        QTest::addColumn<QString>("today");
        QTest::addColumn<bool>("same");
        const auto row = [](const char *recorded, const char *today, bool same) {
            QTest::newRow(recorded) << QString::fromUtf8(recorded) << QString::fromUtf8(today) << same;
        };
        row("Today is 2026-12-30.", "Today is 2027-01-04.", true);
        row("at 2026-12-30T05:06:07.123+01:00 sharp", "at 2027-01-04T15:16:17Z sharp", true);
        row("Wednesday, December 30, 2026", "Monday, January 4, 2027", true);
        row("Wed Dec 30 05:06:07 UTC 2026", "Mon Jan  4 15:16:17 UTC 2027", true);
        row("-rw-r--r-- 5 Dec 30 05:06 a.txt", "-rw-r--r-- 5 Mar  3  2025 a.txt", true);
        row("on 30/12/2026 at 5:06 PM", "on 4/1/2027 at 11:16 AM", true);
        row("run 9b2e4c1a-7f3d-4e2b-8a61-0c5d9e7f1a23", "run 1c0d5e9f-2a4b-4c6d-9e8f-7a6b5c4d3e2f", true);
        row("Chunk ID: 3fa9c1\nWall time: 0 seconds", "Chunk ID: abcdef\nWall time: 0.0512 seconds", true);
        row("3 passed in 0.03s", "3 passed in 1.20s", true);
        row("<Foo at 0x7f3a9c1b2d40> /tmp/tmpk3j_9x2a/f", "<Foo at 0x7f00aa11bb22> /tmp/tmpzzq81mmn/f", true);
        row("time 1798693200.25", "time 1798699999.5", true);
        row("3 passed, 0.03s", "2 passed, 0.03s", false);
        row("The total is 12345678", "The total is 12345679", false);
        row("The price is 3.50", "The price is 4.50", false);
        row("Wait 5 seconds", "Wait 50 seconds", false);
        row("a.py:12:30: error", "a.py:14:30: error", false);
        row("version 1.2.3", "version 1.2.4", false);
        row("the id: alice", "the id: carol", false);
        row("You may delete it", "You may not delete it", false);
    }
    void tellsDatesAndIdsFromRealDifferences()
    {
        QFETCH(const QString, recorded);
        QFETCH(const QString, today);
        QFETCH(const bool, same);
        QCOMPARE(match(recorded, today), same);
    }

    void splitsACommandAsAShellWouldAndRunsNothing()
    {
        QCOMPARE(shellWordsOf("codex exec 'Mend it' \"a b\" /* ").value_or(QStringList()),
                 (QStringList{"codex", "exec", "Mend it", "a b", "/*"}));
        QVERIFY(!shellWordsOf("echo $(true)") && !shellWordsOf("a | b") && !shellWordsOf("a 'b"));
    }
};

REINS_TEST(FingerprintTest)

} // namespace reins::test

#include "FingerprintTest.moc"
