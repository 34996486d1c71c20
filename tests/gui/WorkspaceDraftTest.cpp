#include "Screenshots.h"
#include "WorkspaceFixture.h"
#include "support/TestRegistry.h"

#include <QDir>
#include <QFileInfo>

namespace reins::test {

class WorkspaceDraftTest : public QObject
{
    Q_OBJECT

    static QFileInfoList draftsIn(const QString &folder) { return QDir(folder).entryInfoList({"*.draft"}); }

    /// Types "mine " into a.txt, and leaves what a crash would: the draft, with no living owner.
    static void editAndCrash(WorkspaceFixture &w, const QByteArray &content, const QString &left)
    {
        const QString drafts = w.outside.filePath("drafts");
        w.panel.keepDraftsIn(drafts);
        w.edit("a.txt", content, "mine ");
        QTRY_COMPARE_WITH_TIMEOUT(draftsIn(drafts).size(), 1, 60'000);
        makeFile(left + "/one.draft", contentOf(draftsIn(drafts).constFirst().filePath()));
    }

    static void recover(WorkspaceFixture &w, const QString &left)
    {
        w.panel.keepDraftsIn(left);
        QTRY_COMPARE_WITH_TIMEOUT(w.tabs->count(), 1, 60'000);
        QTRY_VERIFY_WITH_TIMEOUT(!w.editor()->isLoading(), 60'000);
    }

private slots:
    void bringsEditsBackAfterACrash_data()
    {
        QTest::addColumn<QByteArray>("bom");
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("plain") << QByteArray() << QByteArray("one\n");
        QTest::newRow("BOM and CRLF") << QByteArray("\xef\xbb\xbf") << QByteArray("caf\xc3\xa9\r\n");
        QTest::newRow("large") << QByteArray() << QByteArray("a caf\xc3\xa9 by the sea\n").repeated(150'000);
    }

    void bringsEditsBackAfterACrash()
    {
        QFETCH(const QByteArray, bom);
        QFETCH(const QByteArray, text);
        const QTemporaryDir left;
        WorkspaceFixture before;
        editAndCrash(before, bom + text, left.path());

        WorkspaceFixture after;
        recover(after, left.path());
        QVERIFY(after.editor()->hasEdits());
        QVERIFY(after.banner().contains("before you saved"));
        saveScreenshot(&after.panel, "workspace-recovered");
        QVERIFY(contentOf(before.path("a.txt")) == bom + text);
        after.pressSave();
        QVERIFY(contentOf(before.path("a.txt")) == bom + "mine " + text);
        QTRY_VERIFY(QDir(left.path()).isEmpty());
    }

    void overwritesNothingThatChangedSince()
    {
        const QTemporaryDir left;
        WorkspaceFixture before;
        editAndCrash(before, "one\n", left.path());
        makeFile(before.path("a.txt"), "theirs\n");

        WorkspaceFixture after;
        recover(after, left.path());
        QTRY_VERIFY(after.banner().contains("changed on disk"));
        QCOMPARE(after.editor()->text(), "mine one\n");
        after.pressSave();
        QCOMPARE(contentOf(before.path("a.txt")), "theirs\n");
    }

    void warnsWhileNoDraftCanBeKept()
    {
        WorkspaceFixture w;
        const QString drafts = w.outside.filePath("drafts");
        makeFile(drafts, "A file where the folder should be");
        w.panel.keepDraftsIn(drafts);
        w.edit("a.txt", "one\n", "mine ");
        QTRY_VERIFY(w.banner().contains("would not outlast a crash") && w.banner().contains(drafts));
        QVERIFY(QFile::remove(drafts));
        QTest::keyClicks(w.editor(), "too ");
        QTRY_COMPARE(w.banner(), "");
        QCOMPARE(draftsIn(drafts).size(), 1);
    }

    void takesNeitherALivingDraftNorADamagedOne()
    {
        WorkspaceFixture living;
        const QString drafts = living.outside.filePath("drafts");
        editAndCrash(living, "one\n", drafts);
        const QByteArray cut = contentOf(drafts + "/one.draft").chopped(3);
        makeFile(drafts + "/cut.draft", cut);
        {
            WorkspaceFixture other;
            recover(other, drafts);
            QCOMPARE(draftsIn(drafts).size(), 3);
        }
        // Closing that editor dropped its own draft alone.
        QCOMPARE(draftsIn(drafts).size(), 2);
        QCOMPARE(contentOf(drafts + "/cut.draft"), cut);
    }
};

REINS_TEST(WorkspaceDraftTest)

} // namespace reins::test

#include "WorkspaceDraftTest.moc"
