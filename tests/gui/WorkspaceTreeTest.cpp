#include "Screenshots.h"
#include "WorkspaceFixture.h"
#include "support/TestRegistry.h"

#include <QAbstractItemModelTester>
#include <QJsonArray>
#include <QJsonObject>

namespace reins::test {

class WorkspaceTreeTest : public QObject
{
    Q_OBJECT

    static QString rows(const QTreeView *tree, const QModelIndex &parent = {})
    {
        QStringList rows;
        for (int row = 0; row < tree->model()->rowCount(parent); ++row) {
            const QModelIndex name = tree->model()->index(row, 0, parent);
            const QString mark = name.siblingAtColumn(1).data().toString();
            rows << name.data().toString() + (mark.isEmpty() ? mark : ':' + mark);
        }
        return rows.join(", ");
    }

    static ListedChange change(const QString &path, const QString &change)
    {
        return {path, *enumNamed<ListedChange::Change>(change), FileState::Kind::File};
    }

private slots:
    void cleanup() { useDarkPalette(false); }

    void followsTheDisk()
    {
        WorkspaceFixture w;
        const QAbstractItemModelTester tester(w.tree->model());
        for (const QString &name : QStringList{"b", "D", ".env", ".git/HEAD", "z/in"})
            makeFile(w.path(name), "x");
        QTRY_COMPARE(rows(w.tree), "z, .env, b, D");
        const QPersistentModelIndex folder = w.tree->model()->index(0, 0);
        w.tree->expand(folder);
        QTRY_COMPARE(rows(w.tree, folder), "in");

        w.tree->setCurrentIndex(w.tree->model()->index(3, 0));
        QFile::remove(w.path("b"));
        for (const QString &name : QStringList{"a", "c", "e", "y/x", "z/more"})
            makeFile(w.path(name), "x");
        QTRY_COMPARE(rows(w.tree), "y, z, .env, a, c, D, e");
        QTRY_COMPARE(rows(w.tree, folder), "in, more");
        QCOMPARE(w.tree->currentIndex().data().toString(), "D");
        QVERIFY(w.tree->isExpanded(folder));

        QDir(w.folder).removeRecursively();
        QTRY_COMPARE(rows(w.tree), "");
        makeFile(w.path("back"), "x");
        QTRY_COMPARE(rows(w.tree), "back");
    }

    void marksChangesAndTheFoldersAbove()
    {
        WorkspaceFixture w;
        const QAbstractItemModelTester tester(w.tree->model());
        for (const QString &name : QStringList{"data/fares.csv", "notes.txt"})
            makeFile(w.path(name), "x");
        makeFile(w.path("plan.py"), "import csv\n\n# Sum the fares\ndef total(rows):\n    return "
                                    "sum(int(r[\"fare\"]) for r in rows) * 2\n");
        w.panel.markChanges(
            {change("data/fares.csv", "added"), change("plan.py", "changed"), change("old.txt", "deleted")});
        w.panel.markChanges({change("data/fares.csv", "changed")});
        QTRY_COMPARE(rows(w.tree), "data:has changes, notes.txt, old.txt:deleted, plan.py:changed");
        const QModelIndex folder = w.tree->model()->index(0, 0);
        w.tree->expand(folder);
        QTRY_COMPARE(rows(w.tree, folder), "fares.csv:new");

        QTest::mouseClick(w.tree->viewport(), Qt::LeftButton, {},
                          w.tree->visualRect(folder.siblingAtRow(3)).center());
        QCOMPARE(w.tabs->count(), 1);
        QTRY_VERIFY(w.editor()->text().startsWith("import csv"));
        saveScreenshot(&w.panel, "workspace-light");
        useDarkPalette(true);
        saveScreenshot(&w.panel, "workspace-dark");

        w.panel.setFolder(w.folder);
        QTRY_COMPARE(rows(w.tree), "data, notes.txt, plan.py");
        w.panel.setFolder({});
        const auto *placeholder = w.panel.findChild<QLabel *>("workspacePlaceholder");
        QVERIFY(placeholder->isVisible() && placeholder->text().contains("choose a run"));
    }

    void holdsALargeFolder()
    {
        constexpr int count = 20'000;
        WorkspaceFixture w;
        for (int number = 0; number < count; ++number)
            makeFile(w.path(QString::number(number)), {});
        QTRY_COMPARE_WITH_TIMEOUT(w.tree->model()->rowCount(), count, 60'000);
        for (int number = 0; number < count; number += 2)
            QFile::remove(w.path(QString::number(number)));
        QTRY_COMPARE_WITH_TIMEOUT(w.tree->model()->rowCount(), count / 2, 60'000);
    }
};

REINS_TEST(WorkspaceTreeTest)

} // namespace reins::test

#include "WorkspaceTreeTest.moc"
