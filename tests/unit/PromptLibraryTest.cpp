#include "journal/PromptLibrary.h"
#include "config/CsvTable.h"
#include "config/LibraryCsv.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

namespace reins::test {

class PromptLibraryTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    [[nodiscard]] QString csvPath() const { return m_folder.filePath("library.csv"); }
    static QByteArray header() { return "Goal,InstantiationPrompt,Constraints,Tips\n"; }

private slots:
    void exportsNoFormulaAndImportsTheSame()
    {
        const QList<Lessons> entries{{"=1+1", "@all, \"now\"\n\n  Indented", {"--force é", "=b"}, {"+1; 茶"}},
                                     {"'=quoted", "'tis", {}, {"''-x"}},
                                     {"Bare"}};
        QVERIFY(saveLibraryCsv(csvPath(), entries));
        QVERIFY(contentOf(csvPath()).startsWith(header().trimmed() + "\r\n"));
        for (const QStringList &row : CsvTable::parse(contentOf(csvPath()), ',').rows) {
            for (const QString &cell : row)
                QVERIFY2(cell.isEmpty() || !QString("=+-@").contains(cell.front()), qPrintable(cell));
        }
        QVERIFY(loadLibraryCsv(csvPath()) == entries);
    }

    void importsWhatASpreadsheetSaves_data()
    {
        QTest::addColumn<QByteArray>("csv");
        const QByteArray row = "Café,Go,\"A, b; c\nD\",\n";
        const QByteArray plain = header() + row;
        const QByteArray tabs = "Goal\tInstantiationPrompt\tConstraints\tTips\nCafé\tGo\t\"A, b; c\nD\"\t";
        QStringEncoder utf16(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
        QTest::newRow("BOM") << "\xEF\xBB\xBF" + plain;
        QTest::newRow("CRLF") << QByteArray(plain).replace("\n", "\r\n");
        QTest::newRow("CR") << QByteArray(plain).replace("\n", "\r");
        QTest::newRow("copied with its fence") << "```csv\n" + plain + "```\n";
        QTest::newRow("tabs") << tabs;
        QTest::newRow("UTF-16") << QByteArray(utf16(QString::fromUtf8(tabs)));
        QTest::newRow("semicolons") << "sep=;\n" + QByteArray(tabs).replace('\t', ';');
        QTest::newRow("header case and order")
            << QByteArray("TIPS, constraints ,Notes,goal,Instantiation prompt\n,\"A, b; c\nD\",x,Café,Go");
        QTest::newRow("title and empty rows")
            << "Goal\nMy library,,,\n\n" + header() + ",,,\n" + row + "\n,,,\n";
        QTest::newRow("short row and bullets") << header() + "Café,Go,\"- A, b; c\n\n- D\"";
        QTest::newRow("a goal twice") << header() + "Café,Old,\"A, b; c\",\n" + header() + "Café,Go,D,";
    }

    void importsWhatASpreadsheetSaves()
    {
        QFETCH(const QByteArray, csv);
        makeFile(csvPath(), csv);
        const Result<QList<Lessons>> entries = loadLibraryCsv(csvPath());
        QVERIFY2(entries, qPrintable(entries.error()));
        QCOMPARE(entries->size(), 1);
        QCOMPARE(entries->first().toJson(), (Lessons{"Café", "Go", {"A, b; c", "D"}}.toJson()));
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QByteArray>("csv");
        QTest::addColumn<QString>("says");
        QTest::newRow("empty") << QByteArray() << "no header";
        QTest::newRow("no header") << QByteArray("a,b,c,d") << "no header";
        QTest::newRow("missing column")
            << QByteArray("Goal;Constraints;Tips") << "no column InstantiationPrompt";
        QTest::newRow("column twice") << "Tips," + header() << "Tips twice";
        QTest::newRow("open quote") << header() + "a,b,c,d\n\n\"e,f\ng,h" << "Row 4 has a quote";
        QTest::newRow("unquoted comma") << header() + "a,b,c,d,e" << "Row 2 has a cell with no column";
        QTest::newRow("no goal") << header() + "a\n,b,c,d" << "Row 3 has no goal";
        QTest::newRow("Windows-1252") << header() + "Caf\xE9,b,c,d" << "CSV UTF-8";
        QTest::newRow("too large") << header() + QByteArray(17'000'000, 'a') << "larger than 16 MiB";
    }

    void namesWhatIsWrong()
    {
        QFETCH(const QByteArray, csv);
        QFETCH(const QString, says);
        makeFile(csvPath(), csv);
        const Result<QList<Lessons>> entries = loadLibraryCsv(csvPath());
        QVERIFY(!entries);
        QVERIFY2(entries.error().contains(says), qPrintable(entries.error()));
    }

    void keepsOneEntryForEachGoal()
    {
        Journal journal(m_folder.filePath("data"));
        PromptLibrary library(journal);
        QCOMPARE(library.keepAll({{"Compress the logs", "old"}, {"Do it"}}), 0);
        QCOMPARE(library.keepAll({{"Compress  the logs", "new"}}), 1);
        QCOMPARE(library.closestTo("compress logs daily").value_or(Lessons()).prompt, "new");
        QVERIFY(library.closestTo("Do it"));
        QVERIFY(!library.closestTo("Delete the logs"));

        Lessons other = library.all().last();
        other.goal = "Compress the logs";
        const Result<> edited = library.edit(other);
        QVERIFY(!edited && edited.error().contains("Another entry"));
        QCOMPARE(library.all().size(), 2);
    }
};

REINS_TEST(PromptLibraryTest)

} // namespace reins::test

#include "PromptLibraryTest.moc"
