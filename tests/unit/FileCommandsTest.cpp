#include "CommandRig.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "workspace/NamedFile.h"
#include "workspace/TextFile.h"

#include <QJsonArray>

#include <sys/stat.h>

#include <future>

namespace reins::test {

class FileCommandsTest : public QObject
{
    Q_OBJECT

    static QJsonObject named(const QString &filename, QJsonObject args = {})
    {
        args.insert("filename", filename);
        return args;
    }

private slots:
    void writesReplacesAppendsAndDeletes()
    {
        CommandRig rig;
        VERIFY_SAYS(rig.call("write_to_file", named("new/sub/a", {{"text", "1"}})).output,
                    "Created new/sub/a");
        QCOMPARE(chmod(qPrintable(rig.path("new/sub/a")), 0750), 0);
        const auto mode = QFile::permissions(rig.path("new/sub/a"));
        VERIFY_SAYS(rig.call("write_to_file", named(rig.path("new/sub/a"), {{"text", "2"}})).output,
                    "Replaced");
        VERIFY_SAYS(rig.call("append_to_file", named("new/sub/a", {{"text", "3"}})).output, "Appended");
        QCOMPARE(contentOf(rig.path("new/sub/a")), "2\n3");
        QCOMPARE(QFile::permissions(rig.path("new/sub/a")), mode);
        VERIFY_SAYS(rig.call("delete_file", named("new/sub/a")).output, "Deleted");
        QVERIFY(QDir(rig.path("new/sub")).isEmpty());
    }

    void changesNothingUntilItIsFinished_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QJsonObject>("args");
        QTest::newRow("create") << "write_to_file" << named("new", {{"text", "agent"}});
        QTest::newRow("create in a new folder") << "write_to_file" << named("sub/new", {{"text", "agent"}});
        QTest::newRow("replace") << "write_to_file" << named("old", {{"text", "agent"}});
        QTest::newRow("append") << "append_to_file" << named("old", {{"text", "agent"}});
        QTest::newRow("append in place") << "append_to_file" << named("large", {{"text", "agent"}});
        QTest::newRow("edit") << "edit_file" << named("old", {{"old", "tea"}, {"new", "agent"}});
        QTest::newRow("delete") << "delete_file" << named("old");
    }

    void changesNothingUntilItIsFinished()
    {
        QFETCH(const QString, command);
        QFETCH(const QJsonObject, args);
        CommandRig rig;
        const QString path = rig.path(args["filename"].toString());
        makeFile(rig.path("old"), "tea\n");
        if (args["filename"] == "large")
            makeFile(path, QByteArray(qsizetype{17} * 1024 * 1024, '\n'));
        const QString before = treeOf(rig.path("."));

        const StagedCommand staged =
            await(rig.command(command).stage(args, NamedFile::in(args, rig.workspace), rig));
        QCOMPARE(treeOf(rig.path(".")), before);

        makeFile(path, "the user's");
        const CommandResult overtaken = staged.finish();
        QVERIFY(!overtaken.ok && overtaken.wasOvertaken);
        QCOMPARE(contentOf(path), "the user's");
    }

    void leavesAFileThatIsSavedBeforeAWorkerIsFree()
    {
        CommandRig rig;
        makeFile(rig.path("old"), "tea\n");
        std::promise<void> saved;
        const std::shared_future<void> isSaved = saved.get_future();
        for (int busy = 0; busy < workerPool()->maxThreadCount(); ++busy)
            workerPool()->start([isSaved] { isSaved.wait(); });
        Task<CommandResult> deleting = rig.command("delete_file").run(named("old"), rig);
        makeFile(rig.path("old"), "the user's");
        saved.set_value();
        QVERIFY(await(std::move(deleting)).wasOvertaken);
        QCOMPARE(contentOf(rig.path("old")), "the user's");
    }

    void changesTheFileThatTheGateChecked()
    {
        CommandRig rig;
        QVERIFY(QFile::link("checked", rig.path("link")));
        const QJsonObject args = named("link", {{"text", "1"}});
        const NamedFile file = NamedFile::in(args, rig.workspace);
        QVERIFY(QFile::remove(rig.path("link")) && QFile::link("other", rig.path("link")));

        QVERIFY(await(rig.command("write_to_file").stage(args, file, rig)).finish().ok);
        QCOMPARE(contentOf(rig.path("checked")), "1");
        QVERIFY(!QFile::exists(rig.path("other")));
    }

    void makesNoNameThatBeginsWithAByteOrderMark()
    {
        CommandRig rig;
        const QString mark(QChar::ByteOrderMark);
        for (const QString &name : QStringList{mark + "a", "sub/" + mark + "a"})
            VERIFY_SAYS(rig.call("write_to_file", named(name, {{"text", "1"}})).output, "byte order mark");
        QVERIFY(QDir(rig.path(".")).isEmpty());
    }

    void writesThroughALinkButDeletesTheLink()
    {
        CommandRig rig;
        QVERIFY(QFile::link("target", rig.path("link")));
        QVERIFY(rig.call("write_to_file", named("link", {{"text", "1"}})).ok);
        QVERIFY(rig.call("delete_file", named("link")).ok);
        QVERIFY(!QFileInfo(rig.path("link")).isSymLink());
        QCOMPARE(contentOf(rig.path("target")), "1");
    }

    void keepsTheFormOfAFile_data()
    {
        QTest::addColumn<int>("encoding");
        QTest::addColumn<bool>("bom");
        QTest::addColumn<QString>("lineEnd");
        QTest::newRow("plain") << int(QStringConverter::Utf8) << false << "\n";
        QTest::newRow("Notepad") << int(QStringConverter::Utf8) << true << "\r\n";
        QTest::newRow("PowerShell") << int(QStringConverter::Utf16LE) << true << "\r\n";
        QTest::newRow("UTF-16BE") << int(QStringConverter::Utf16BE) << true << "\n";
        QTest::newRow("UTF-32") << int(QStringConverter::Utf32LE) << true << "\n";
        QTest::newRow("old Mac") << int(QStringConverter::Utf8) << false << "\r";
    }
    void keepsTheFormOfAFile()
    {
        QFETCH(int, encoding);
        QFETCH(bool, bom);
        QFETCH(QString, lineEnd);
        const auto saved = [&](QString text) -> QByteArray {
            text.replace('\n', lineEnd).prepend(QString(bom ? 1 : 0, QChar::ByteOrderMark));
            return QStringEncoder(QStringConverter::Encoding(encoding))(text);
        };
        CommandRig rig;
        makeFile(rig.path("a"), saved("café\none\ntwo\n"));
        QCOMPARE(rig.call("read_file", named("a")).output, "café\none\ntwo\n");
        QCOMPARE(rig.call("search_files", {{"pattern", "^TWO$"}}).output, "a:3: two");
        QVERIFY(rig.call("edit_file", named("a", {{"old", "one\ntwo"}, {"new", "1\n2"}})).ok);
        QVERIFY(rig.call("append_to_file", named("a", {{"text", "é\n"}})).ok);
        QCOMPARE(contentOf(rig.path("a")), saved("café\n1\n2\né\n"));
        QVERIFY(rig.call("write_to_file", named("a", {{"text", "x\ny\n"}})).ok);
        QCOMPARE(contentOf(rig.path("a")), saved("x\ny\n"));
    }

    void leavesMixedLineEndsAlone()
    {
        CommandRig rig;
        makeFile(rig.path("a"), "a\r\nb\nc\r\nd\n");
        QVERIFY(rig.call("edit_file", named("a", {{"old", "c"}, {"new", "C"}})).ok);
        QCOMPARE(contentOf(rig.path("a")), "a\r\nb\nC\r\nd\n");
    }

    void neverWritesBackLossyText()
    {
        CommandRig rig;
        for (const QByteArray &latin1 : {QByteArray("caf\xE9 noir"), QByteArray("noir caf\xE9")}) {
            makeFile(rig.path("a"), latin1);
            const QString text = rig.call("read_file", named("a")).output;
            VERIFY_SAYS(text, "not valid UTF-8");
            VERIFY_SAYS(rig.call("edit_file", named("a", {{"old", "noir"}, {"new", "x"}})).output,
                        "would damage");
            VERIFY_SAYS(rig.call("write_to_file", named("a", {{"text", text}})).output, "would damage");
            VERIFY_SAYS(rig.call("append_to_file", named("a", {{"text", "é"}})).output, "would damage");
            QCOMPARE(contentOf(rig.path("a")), latin1);
        }
    }

    void explainsAFailure_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QJsonObject>("args");
        QTest::addColumn<QString>("message");
        const QJsonObject text{{"text", "x"}};
        QTest::newRow("missing") << "read_file" << named("no") << "no does not exist";
        QTest::newRow("binary") << "read_file" << named("binary") << "binary file of 3 bytes";
        QTest::newRow("PDF") << "read_file" << named("a.pdf") << "The PDF is damaged";
        QTest::newRow("folder") << "read_file" << named("sub") << "is a folder";
        QTest::newRow("pipe") << "read_file" << named("pipe") << "not an ordinary file";
        QTest::newRow("past the end")
            << "read_file" << named("sub/a", {{"offset", 9}}) << "last line, which is 1";
        QTest::newRow("link out") << "write_to_file" << named("out", text) << "leads outside";
        QTest::newRow("home") << "write_to_file" << named("~/a", text) << "Use a relative path";
        QTest::newRow(".git") << "write_to_file" << named(".git/config", text) << ".git folder";
        QTest::newRow("no name") << "write_to_file" << named("new/", text) << "must name a file";
        QTest::newRow("below a file") << "write_to_file" << named("binary/a", text) << "could not be changed";
        QTest::newRow("read-only") << "write_to_file" << named("locked", text) << "is read-only";
        QTest::newRow("into a pipe") << "append_to_file" << named("pipe", text) << "not an ordinary file";
        QTest::newRow("onto binary") << "append_to_file" << named("binary", text) << "binary file";
        QTest::newRow("no match") << "edit_file" << named("sub/a", {{"old", "b"}}) << "was not found";
        QTest::newRow("two matches") << "edit_file" << named("sub/a", {{"old", "aa"}}) << "more than once";
        QTest::newRow("empty old") << "edit_file" << named("sub/a", {{"old", ""}}) << "is empty";
        QTest::newRow("full folder") << "delete_file" << named("sub") << "could not be changed";
        QTest::newRow("the root") << "delete_file" << named(".") << "workspace itself";
        QTest::newRow("list a file") << "list_files" << QJsonObject{{"directory", "sub/a"}} << "is a file";
    }
    void explainsAFailure()
    {
        QFETCH(QString, command);
        QFETCH(QJsonObject, args);
        QFETCH(QString, message);
        CommandRig rig;
        makeFile(rig.path("sub/a"), "aaa");
        makeFile(rig.path("binary"), QByteArray(3, '\0'));
        makeFile(rig.path("a.pdf"), "%PDF-1.4");
        makeFile(rig.path("locked"), "a");
        QVERIFY(QFile::setPermissions(rig.path("locked"), QFile::ReadOwner));
        QVERIFY(QFile::link("../secret", rig.path("out")));
        QCOMPARE(mkfifo(qPrintable(rig.path("pipe")), 0600), 0);
        const CommandResult result = rig.call(command, args);
        QVERIFY(!result.ok);
        VERIFY_SAYS(result.output, message);
        QCOMPARE(contentOf(rig.path("sub/a")), "aaa");
    }

    void doesNotRemakeAVanishedWorkspace()
    {
        CommandRig rig;
        QVERIFY(QDir().rmdir(rig.workspace.root()));
        VERIFY_SAYS(rig.call("write_to_file", named("a", {{"text", "x"}})).output, "no longer exists");
        VERIFY_SAYS(rig.shell("true").output, "no longer exists");
    }

    void previewsAChangeAndWarnsOfAStub()
    {
        const QJsonObject stub = named("a.py", {{"text", "x = 2\n# ... rest of the code unchanged\n"}});
        CommandRig rig;
        makeFile(rig.path("a.py"), QByteArray("x = 1\n").repeated(100));
        const CommandPreview preview = rig.command("write_to_file").preview(stub, {});
        VERIFY_SAYS(preview.text, "-x = 1\n+x = 2\n");
        VERIFY_SAYS(preview.warning, "shrinks from 600");
        VERIFY_SAYS(preview.warning, "rest is unchanged");
        QCOMPARE(rig.command("write_to_file").preview(stub, {}).fingerprint, preview.fingerprint);
        VERIFY_SAYS(rig.command("delete_file").preview(named("a.py"), {}).text, "@@ -1,100 +0,0 @@");

        makeFile(rig.path("a.py"), QByteArray("x = 3\n").repeated(100));
        QVERIFY(rig.command("write_to_file").preview(stub, {}).fingerprint != preview.fingerprint);
        VERIFY_SAYS(rig.call("write_to_file", stub).output, "Warning: The new text says");
    }

    void readsALargeFileInPages()
    {
        CommandRig rig;
        makeFile(rig.path("a"), "1\n2\n3\n4");
        QCOMPARE(rig.call("read_file", named("a", {{"offset", 2}, {"limit", 2}})).output,
                 "2\n3\n[Lines 2 to 3 of 4. Read on with offset 4.]");
        makeFile(rig.path("line"), QByteArray(100000, 'x'));
        VERIFY_SAYS(rig.call("read_file", named("line")).output, "line is cut short");
        makeFile(rig.path("huge"), QByteArray("123456789\n").repeated(TextFile::largest / 9));
        const QString page = rig.call("read_file", named("huge")).output;
        VERIFY_SAYS(page.right(300), "offset 6001.]\n[huge has");
        VERIFY_SAYS(rig.call("edit_file", named("huge", {{"old", "1"}})).output, "too large to edit");
    }

    void listsAndSearchesWithinBounds()
    {
        CommandRig rig;
        makeFile(rig.path("sub/b.py"), "a\nprint(x)\n");
        makeFile(rig.path(".git/config"), "print(x)");
        makeFile(rig.outside("secret/c"), "print(x)");
        QVERIFY(QFile::link("../secret", rig.path("link")));
        const CommandResult listing = rig.call("list_files", {});
        QCOMPARE(listing.output, "link\nsub/\nsub/b.py");
        QCOMPARE(listing.data["files"].toArray(), QJsonArray({"link", "sub/b.py"}));
        QCOMPARE(rig.call("search_files", {{"pattern", "print("}}).output, "sub/b.py:2: print(x)");
        QCOMPARE(rig.call("search_files", {{"pattern", "*.py"}}).output, "sub/b.py");
        VERIFY_SAYS(rig.call("search_files", {{"pattern", "absent"}}).output, "No file name or line");

        for (int number = 0; number < 600; ++number)
            makeFile(rig.path("many/" + QString::number(number)), "word");
        VERIFY_SAYS(rig.call("list_files", {{"directory", "many"}}).output, "Only the first 500");
        VERIFY_SAYS(rig.call("search_files", {{"pattern", "word"}}).output, "narrower pattern");
    }

    void asksTheUserOrSaysToAssume()
    {
        CommandRig rig;
        VERIFY_SAYS(rig.call("ask_user", {{"question", "Where?"}}).output, "State what you assume");
        rig.answer = "Oslo";
        QCOMPARE(rig.call("ask_user", {{"question", "Where?"}}).data["input"].toString(), "Oslo");
        QCOMPARE(rig.call("task_complete", {{"reason", "Booked"}}).output, "Booked");
    }
};

REINS_TEST(FileCommandsTest)

} // namespace reins::test

#include "FileCommandsTest.moc"
