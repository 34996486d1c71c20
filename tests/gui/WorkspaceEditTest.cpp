#include "Screenshots.h"
#include "WorkspaceFixture.h"
#include "support/TestRegistry.h"

#include <QMessageBox>

#include <sys/stat.h>

namespace reins::test {

class WorkspaceEditTest : public QObject
{
    Q_OBJECT

    static bool closeAnswering(WorkspaceFixture &w, QMessageBox::StandardButton answer)
    {
        QTimer::singleShot(0, &w.panel,
                           [&w, answer] { w.panel.findChild<QMessageBox *>()->button(answer)->click(); });
        return w.panel.confirmClose();
    }

private slots:
    void cleanup() { useDarkPalette(false); }

    void savesInTheFilesOwnForm_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("empty") << QByteArray() << QByteArray("x\n");
        QTest::newRow("no last line end") << QByteArray("é\nb") << QByteArray("x\né\nb");
        QTest::newRow("mixed line ends") << QByteArray("a\r\nb\n") << QByteArray("x\r\na\r\nb\n");
        QTest::newRow("CR") << QByteArray("a\rb") << QByteArray("x\ra\rb");
        QTest::newRow("UTF-8 BOM") << QByteArray::fromHex("efbbbf610a")
                                   << QByteArray::fromHex("efbbbf780a610a");
        QTest::newRow("UTF-16LE") << QByteArray::fromHex("fffee9000d000a00")
                                  << QByteArray::fromHex("fffe78000d000a00e9000d000a00");
        QTest::newRow("UTF-16BE") << QByteArray::fromHex("feff00e9")
                                  << QByteArray::fromHex("feff0078000a00e9");
    }

    void savesInTheFilesOwnForm()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        WorkspaceFixture w;
        w.edit("a.txt", before, "x");
        QFile::setPermissions(w.path("a.txt"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        const auto mode = QFile::permissions(w.path("a.txt"));
        QTest::keyClick(w.editor(), Qt::Key_Return);
        QCOMPARE(w.tabs->tabText(0), "a.txt*");
        w.pressSave();
        QCOMPARE(contentOf(w.path("a.txt")), after);
        QCOMPARE(QFile::permissions(w.path("a.txt")), mode);
        QCOMPARE(w.tabs->tabText(0), "a.txt");
    }

    void neverWritesWhatItCannotEdit_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        QTest::newRow("Latin-1") << QByteArray("caf\xE9 au lait") << "not valid UTF-8";
        QTest::newRow("cut in a character") << QByteArray("caf\xC3") << "not valid UTF-8";
        QTest::newRow("odd UTF-16") << QByteArray::fromHex("fffe610062") << "not valid UTF-16LE";
        QTest::newRow("binary") << QByteArray("a\0b", 3) << "binary file";
        QTest::newRow("one huge line") << QByteArray(3'000'000, 'a') << "shown in pieces";
    }

    void neverWritesWhatItCannotEdit()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        WorkspaceFixture w;
        w.edit("a.txt", content, "x");
        w.pressSave();
        QVERIFY2((w.banner() + w.notice()).contains(message), qPrintable(w.banner() + w.notice()));
        QVERIFY(!w.editor()->hasEdits());
        QCOMPARE(contentOf(w.path("a.txt")), content);
    }

    void saysWhyAFileDoesNotOpen()
    {
        WorkspaceFixture w;
        makeFile(w.outside.filePath("private"), "private");
        QVERIFY(QFile::link(w.outside.filePath("private"), w.path("link")));
        QCOMPARE(::mkfifo(QFile::encodeName(w.path("pipe")).constData(), 0600), 0);
        makeFile(w.path("huge"), {});
        QVERIFY(QFile::resize(w.path("huge"), DiskFile::sizeLimit + 1));
        const QMap<QString, QString> messages{{"link", "outside the workspace"},
                                              {"../private", "outside the workspace"},
                                              {"pipe", "not a regular file"},
                                              {"huge", "up to 64 MiB"},
                                              {"none", "not in the workspace"}};
        for (const auto [name, message] : messages.asKeyValueRange()) {
            w.open(name);
            QVERIFY2(w.notice().contains(message), qPrintable(w.notice()));
        }
    }

    void editsALargeFile()
    {
        WorkspaceFixture w;
        const QByteArray content = QByteArray("a row of a large table, é, 12345\r\n").repeated(700'000);
        w.edit("big.txt", content, "x");
        QTest::keyClick(w.editor(), Qt::Key_End, Qt::ControlModifier);
        QTest::keyClicks(w.editor(), "y");
        QCOMPARE(w.tabs->tabText(0), "big.txt*");
        w.pressSave();
        QVERIFY(contentOf(w.path("big.txt")) == 'x' + content + 'y');
    }

    void followsTheDiskWhileClean()
    {
        WorkspaceFixture w;
        w.edit("sub/a.txt", "one", {});
        for (const char *text : {"two", "three"}) {
            w.replaceByRename("sub/a.txt", text);
            QTRY_COMPARE(w.editor()->utf8(), text);
        }
        makeFile(w.path("sub/a.txt"), "in place");
        QTRY_COMPARE(w.editor()->text(), "in place");
        QDir(w.path("sub")).removeRecursively();
        QTRY_VERIFY(w.notice().contains("not in the workspace"));
        makeFile(w.path("sub/a.txt"), "back");
        QTRY_COMPARE(w.editor()->text(), "back");
        QVERIFY(w.editor()->isVisible());
    }

    void letsTheUserSettleAConflict_data()
    {
        QTest::addColumn<QString>("button");
        QTest::addColumn<QByteArray>("kept");
        QTest::addColumn<QByteArray>("copy");
        QTest::newRow("mine") << "keepMine" << QByteArray("my plan\n") << QByteArray();
        QTest::newRow("theirs") << "discardMine" << QByteArray("their plan\n") << QByteArray();
        QTest::newRow("both") << "keepBoth" << QByteArray("their plan\n") << QByteArray("my plan\n");
    }

    void letsTheUserSettleAConflict()
    {
        QFETCH(QString, button);
        QFETCH(QByteArray, kept);
        QFETCH(QByteArray, copy);
        WorkspaceFixture w;
        makeFile(w.path("a.mine.txt"), "earlier copy");
        w.edit("a.txt", "plan\n", "my ");
        w.replaceByRename("a.txt", "their plan\n");
        w.click("compareVersions");
        QTRY_VERIFY(w.part<CodeEditor>("fileDifference")->text().contains("-their plan\n+my plan\n"));
        useDarkPalette(button == "keepBoth");
        saveScreenshot(&w.panel, "workspace-conflict-" + button);

        w.click(button);
        QTRY_VERIFY(!w.editor()->hasEdits());
        QVERIFY(w.editor()->isVisible());
        QCOMPARE(w.editor()->utf8(), kept);
        QCOMPARE(contentOf(w.path("a.txt")), kept);
        QCOMPARE(contentOf(w.path("a.mine-2.txt")), copy);
        QCOMPARE(contentOf(w.path("a.mine.txt")), "earlier copy");
    }

    void checksTheDiskAtSaveTime()
    {
        WorkspaceFixture w;
        w.edit("a.txt", "one", "my ");
        makeFile(w.path("a.txt"), "two");
        w.pressSave();
        QCOMPARE(contentOf(w.path("a.txt")), "two");
        QTRY_VERIFY(w.banner().contains("while you were editing"));

        makeFile(w.path("a.txt"), "six");
        w.click("keepMine");
        QTRY_VERIFY(!w.editor()->isSaving());
        QCOMPARE(contentOf(w.path("a.txt")), "six");
        QCOMPARE(w.editor()->text(), "my one");
        QCOMPARE(QDir(w.folder).entryList(QDir::Files | QDir::Hidden), QStringList{"a.txt"});
    }

    void keepsAnEditThroughADeleteAndEverySwitch()
    {
        WorkspaceFixture w;
        w.edit("sub/a.txt", "one", "my ");
        w.edit("b.txt", "clean", {});
        QDir(w.path("sub")).removeRecursively();
        w.panel.setFolder({});
        QCOMPARE(w.tabs->count(), 1);
        QCOMPARE(w.tabs->tabText(0), "a.txt (in trip)*");
        QTRY_VERIFY(w.banner().contains("was deleted"));
        w.click("keepMine");
        QTRY_COMPARE(contentOf(w.path("sub/a.txt")), "my one");
    }

    void asksBeforeClosing()
    {
        WorkspaceFixture w;
        QVERIFY(w.panel.confirmClose());
        w.edit("a.txt", "one", "my ");
        QVERIFY(!closeAnswering(w, QMessageBox::Cancel));
        QVERIFY(closeAnswering(w, QMessageBox::Save));
        QCOMPARE(contentOf(w.path("a.txt")), "my one");
        QTest::mouseClick(w.tabs->findChild<QAbstractButton *>("closeFile"), Qt::LeftButton);
        QCOMPARE(w.tabs->count(), 0);
        w.open("a.txt");

        QTest::keyClicks(w.editor(), "next ");
        makeFile(w.path("a.txt"), "theirs");
        QVERIFY(!closeAnswering(w, QMessageBox::Save));
        QVERIFY(closeAnswering(w, QMessageBox::Discard));
        QCOMPARE(contentOf(w.path("a.txt")), "theirs");
    }
};

REINS_TEST(WorkspaceEditTest)

} // namespace reins::test

#include "WorkspaceEditTest.moc"
