#include "ui/editor/ChangedWords.h"

#include "support/TestRegistry.h"
#include "ui/editor/CodeEditor.h"

#include <QTest>

namespace reins::test {

class ChangedWordsTest : public QObject
{
    Q_OBJECT

private slots:
    void framesOnlyWhatChanged_data()
    {
        QTest::addColumn<QString>("diff");
        QTest::addColumn<QString>("framed");
        QTest::newRow("a word") << "-be very brief now\n+be very brisk now\n" << "briefbrisk";
        QTest::newRow("added at the end") << "-Answer.\n+Answer. Look first.\n" << " Look first.";
        QTest::newRow("a repeated word") << "-go go\n+go go go\n" << " go";
        QTest::newRow("letters that share a byte") << "-ü größe x\n+ü grüße x\n" << "größegrüße";
        QTest::newRow("both ends") << "-one stays the same two\n+1 stays the same 2\n" << "onetwo12";
        QTest::newRow("two lines") << "-a 1\n-b 2\n+a 3\n+b 4\n" << "1234";
        QTest::newRow("nothing in common") << "-tea\n+coffee\n" << "";
        QTest::newRow("empty lines") << "-\n+\n" << "";
        QTest::newRow("lines apart") << "-a 1\n same\n+a 2\n" << "";
        QTest::newRow("the heading") << "--- a/prompt\n+++ b/prompt\n" << "";
    }

    void framesOnlyWhatChanged()
    {
        QFETCH(const QString, diff);
        QFETCH(const QString, framed);
        const std::unique_ptr<CodeEditor> viewer(makeDiffViewer("diff", "Diff"));
        showDiffOfProse(viewer.get(), diff);
        QByteArray found;
        for (int place = 0; const char byte : diff.toUtf8()) {
            if (viewer->SendScintilla(QsciScintilla::SCI_INDICATORALLONFOR, place++) != 0)
                found += byte;
        }
        QCOMPARE(QString::fromUtf8(found), framed);
    }
};

REINS_TEST(ChangedWordsTest)

} // namespace reins::test

#include "ChangedWordsTest.moc"
