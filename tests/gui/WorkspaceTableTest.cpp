#include "Screenshots.h"
#include "WorkspaceFixture.h"
#include "support/TestRegistry.h"
#include "ui/workspace/Sheet.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace reins::test {

class WorkspaceTableTest : public QObject
{
    Q_OBJECT

    static QTableView *tableOf(const WorkspaceFixture &w) { return w.part<QTableView>("tablePreview"); }

    /// The header and then each row, with | between cells and / between rows.
    static QString cellsOf(const WorkspaceFixture &w)
    {
        const QAbstractItemModel *model = tableOf(w)->model();
        QStringList lines;
        for (int row = -1; row < model->rowCount(); ++row) {
            QStringList cells;
            for (int column = 0; column < model->columnCount(); ++column)
                cells << (row < 0 ? model->headerData(column, Qt::Horizontal)
                                  : model->index(row, column).data())
                             .toString();
            lines << cells.join('|');
        }
        return lines.join('/');
    }

    static void clickHeader(const WorkspaceFixture &w, int column)
    {
        const QHeaderView *header = tableOf(w)->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionPosition(column) + 15, 8});
    }

private slots:
    void readsFilesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("title");
        const auto row = [](const char *name, const QByteArray &bytes, const QString &cells,
                            const QString &title = {}) { QTest::newRow(name) << bytes << cells << title; };
        row("BOM and CRLF", "\xef\xbb\xbfitem,price\r\ntea,3\r\n", "item|price/tea|3");
        row("CR, no last line end", "item,price\rtea,3", "item|price/tea|3");
        row("UTF-16", QByteArray("\xff\xfex\0\t\0y\0\n\0z\0\t\0\xe9\0", 16), "x|y/z|é");
        row("decimal commas", "item;price\ntea;3,5\nmilk;1,25\n", "item|price/tea|3,5/milk|1,25");
        row("tabs", "item\tnote\ntea\ta, b\n\tc\n", "item|note/tea|a, b/|c");
        row("quotes", "a,b\r\n\"x,\r\ny\",\"say \"\"hi\"\"\"\r\n", "a|b/x, ¶ y|say \"hi\"");
        row("ragged and empty", "a,b\n\n1\n,\n2,3\n4,5,6\n", "a|b|Column 3/1||/2|3|/4|5|6");
        row("title", "Prices\nMay\n\nitem;price\ntea;3\n", "item|price/tea|3", "Prices\nMay");
        row("padded title", "Prices,,\na,b,c\n1,2,3\n", "a|b|c/1|2|3", "Prices");
        row("title with a comma", "Prices, May\n\na,b,c\n1,2,3\n", "a|b|c/1|2|3", "Prices, May");
        row("last column mostly empty", "a,note\n1,\n2,\n3,x\n", "a|note/1|/2|/3|x");
        row("no header", "1,2\n3,4\n", "Column 1|Column 2/1|2/3|4");
        row("one column", "name\nAda\nBo; Cy\nDi\n", "name/Ada/Bo; Cy/Di");
        row("text stays text", "a,b,c\n007,<b>x</b>,=1+1\n", "a|b|c/007|<b>x</b>|=1+1");
    }

    void readsFilesAsPeopleSaveThem()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, cells);
        QFETCH(const QString, title);
        WorkspaceFixture w;
        w.edit("a.CSV", bytes, {});
        QTRY_COMPARE(cellsOf(w), cells);
        QCOMPARE(w.part<QLabel>("tableTitle")->text(), title);
        QCOMPARE(w.part<Banner>("tableDoubt")->text(), "");
    }

    void sortsNumbersAsNumbersAndFollowsTheFile()
    {
        WorkspaceFixture w;
        const QByteArray prices =
            "Prices in May\nitem;price\ntea;10,5\nurn;1.200,00 €\nair;\njam;9\nbag;-2\nfig;n/a\n";
        w.edit("a.csv", prices, {});
        const QAbstractItemModelTester tester(tableOf(w)->model());
        const QString asWritten = "item|price/tea|10,5/urn|1.200,00 €/air|/jam|9/bag|-2/fig|n/a";
        QTRY_COMPARE(cellsOf(w), asWritten);
        clickHeader(w, 1);
        QTRY_COMPARE(cellsOf(w), "item|price/bag|-2/jam|9/tea|10,5/urn|1.200,00 €/fig|n/a/air|");
        QCOMPARE(tableOf(w)->model()->headerData(0, Qt::Vertical), 7);
        saveLightAndDark(&w.panel, "workspace-table");
        clickHeader(w, 1);
        QTRY_COMPARE(cellsOf(w), "item|price/urn|1.200,00 €/tea|10,5/jam|9/bag|-2/fig|n/a/air|");
        clickHeader(w, 1);
        QTRY_COMPARE(cellsOf(w), asWritten);

        tableOf(w)->setFocus();
        tableOf(w)->setCurrentIndex(tableOf(w)->model()->index(0, 0));
        QTest::keyClick(tableOf(w), Qt::Key_Up, Qt::AltModifier | Qt::ShiftModifier);
        QTRY_VERIFY(cellsOf(w).startsWith("item|price/air|/bag|-2/fig"));
        w.replaceByRename("a.csv", prices + "Ale;4\n");
        QTRY_VERIFY(cellsOf(w).startsWith("item|price/air|/Ale|4/bag"));
    }

    void keepsThePlaceAsTheFileGrows()
    {
        WorkspaceFixture w;
        const QByteArray rows = "a,b\n" + QByteArray("x,1\n").repeated(500);
        w.edit("a.csv", rows, {});
        QScrollBar *bar = tableOf(w)->verticalScrollBar();
        QTRY_VERIFY(bar->maximum() > 400);
        tableOf(w)->setColumnWidth(0, 200);
        bar->setValue(300);
        w.replaceByRename("a.csv", rows + rows);
        QTRY_VERIFY(bar->maximum() > 900);
        QCOMPARE(bar->value(), 300);
        QCOMPARE(tableOf(w)->columnWidth(0), 200);
    }

    void copiesCellsAndHasTheTextOneClickAway()
    {
        WorkspaceFixture w;
        w.edit("a.tsv", "a\tb\n1\t\"x\ny\"\n2\t<i>\n", {});
        QTRY_COMPARE(cellsOf(w), "a|b/1|x ¶ y/2|<i>");
        QVERIFY(tableOf(w)->model()->index(1, 1).data(Qt::ToolTipRole).toString().contains("&lt;i&gt;"));
        tableOf(w)->setFocus();
        QTest::keyClick(tableOf(w), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(tableOf(w), Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "1\t\"x\ny\"\n2\t<i>\n");

        w.click("previewFile");
        QVERIFY(w.editor()->isVisible());
        QTest::keyClicks(w.editor(), "new ");
        w.click("previewFile");
        QTRY_VERIFY(cellsOf(w).startsWith("new a|b/"));
    }

    void namesWhatItCannotShow()
    {
        WorkspaceFixture w;
        w.edit("nails.csv", "item,size\nnail,5\" long\npin,1\n", {});
        QTRY_COMPARE(cellsOf(w), "item|size/nail|5\" long/pin|1");
        QVERIFY(w.part<Banner>("tableDoubt")->text().startsWith("Row 2 has a quote"));
        w.edit("wide.csv", QByteArray("a,").repeated(Sheet::columnLimit + 1), {});
        QTRY_VERIFY(w.notice().startsWith("Row 1 has more than"));
        w.edit("empty.csv", "", {});
        QTRY_VERIFY(w.part<QLabel>("tableSize")->text().startsWith("Rows: 0"));
        QVERIFY(Sheet::read(QByteArray(Sheet::sizeLimit + 1, 'a'), ',').error().contains("up to 10 MiB"));
    }
};

REINS_TEST(WorkspaceTableTest)

} // namespace reins::test

#include "WorkspaceTableTest.moc"
