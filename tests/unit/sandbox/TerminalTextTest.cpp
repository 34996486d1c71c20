#include "sandbox/TerminalText.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

namespace reins::test {

class TerminalTextTest : public QObject
{
    Q_OBJECT

private slots:
    void leavesWhatATerminalWould_data()
    {
        QTest::addColumn<QString>("printed");
        QTest::addColumn<QString>("left");
        QTest::newRow("two bars and a warning") << "a 1%\ra 100%\nwarning: old\nb 1%\rb 100%\n"
                                                << "a 100%\nwarning: old\nb 100%\n";
        QTest::newRow("line ends of a terminal") << "one\r\ntwo\r\n" << "one\ntwo\n";
        QTest::newRow("a shorter frame") << "loading\rok" << "okading";
        QTest::newRow("an erased line") << "loading\r\x1b[Kok\x1b[2K\x1b[1Gdone" << "done";
        QTest::newRow("colours") << "\x1b[1;31mred\x1b(B\x1b[m\tthé" << "red\tthé";
        QTest::newRow("a title and a link")
            << "\x1b]0;title\aa \x1b]8;;http://x\x1b\\link\x1b]8;;\x1b\\" << "a link";
        QTest::newRow("a spinner") << "wait |\b/\b-" << "wait -";
        QTest::newRow("bars on two lines") << "a 1\nb 1\n\x1b[2Aa 9\nb 8\n" << "a 9\nb 8\n";
        QTest::newRow("a block that is taken back") << "kept\nx\ny\n\x1b[2F\x1b[Jend" << "kept\nend";
        QTest::newRow("an unfinished title") << "\x1b]0;never ends\nnext" << "\nnext";
        QTest::newRow("far above the top") << "a\x1b[999999999A\x1b[99Db" << "b";
    }

    void leavesWhatATerminalWould()
    {
        QFETCH(const QString, printed);
        QFETCH(const QString, left);
        TerminalText whole;
        whole.feed(printed.toUtf8());
        QCOMPARE(whole.text(), left);
        TerminalText piecemeal;
        for (const char byte : printed.toUtf8())
            piecemeal.feed(QByteArray(1, byte));
        QCOMPARE(piecemeal.text(), left);
    }

    void keepsTheStartAndTheEndOfAFlood()
    {
        TerminalText text;
        text.feed("first\n");
        const QByteArray lines = QByteArray(999, 'x').append('\n').repeated(1000);
        for (int megabytes = 0; megabytes < 20; ++megabytes)
            text.feed(lines);
        text.feed("verdict");
        QCOMPARE(text.endedLines(), 20'001);
        const QString kept = text.text();
        QVERIFY(kept.startsWith("first\n") && kept.endsWith("\nverdict")
                && kept.contains("lines were not kept"));
        QVERIFY(kept.size() < 17'000'000);
        QCOMPARE(text.from(20'001), "verdict");
    }
};

REINS_TEST(TerminalTextTest)

} // namespace reins::test

#include "TerminalTextTest.moc"
