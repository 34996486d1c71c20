#include "CommandRig.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "util/Json.h"

namespace reins::test {

class FindingTest : public QObject
{
    Q_OBJECT

    static QStringList listed(CommandRig &rig, const QJsonObject &args = {})
    {
        return toStringList(rig.call("list_files", args).data["files"]);
    }

private slots:
    void leavesOutWhatGitDoes()
    {
        CommandRig rig;
        makeFile(rig.path(".gitignore"),
                 "\xef\xbb\xbf# notes\r\n*.log  \r\n!keep.log\r\n/top\r\nout/\r\n\\#x\r\ndoc/**/*.pdf\r\n"
                 "cache/*\r\n!cache/.keep\r\n[Tt]mp?\r\n{a,b}\r\n[z-a]\r\n**/gen/**\r\n");
        makeFile(rig.path("sub/.gitignore"), "!own.log\n/local\n");
        for (const char *path : {"a.log",
                                 "keep.log",
                                 "sub/keep.log",
                                 "sub/own.log",
                                 "sub/b.log",
                                 "top",
                                 "sub/top",
                                 "out/x",
                                 "out/keep.log",
                                 "sub/out",
                                 "#x",
                                 "doc/a.pdf",
                                 "doc/x/y/b.pdf",
                                 "sub/doc/a.pdf",
                                 "cache/1",
                                 "cache/.keep",
                                 "Tmp1",
                                 "tmp",
                                 "a",
                                 "{a,b}",
                                 "sub/local",
                                 "sub/deep/local",
                                 "src/gen/a/b",
                                 "src/gen.c",
                                 "private",
                                 "out/tracked"})
            makeFile(rig.path(QString::fromUtf8(path)), "");
        const QStringList outsideRepository = listed(rig);

        const auto byGit = [&rig](const QString &before) {
            QStringList paths = shellIn(rig.path("."), before + " && git ls-files -co --exclude-standard")
                                    .split('\n', Qt::SkipEmptyParts);
            paths.sort();
            return paths;
        };
        QCOMPARE(outsideRepository, byGit("git init -q"));
        QVERIFY(outsideRepository.contains("sub/own.log") && !outsideRepository.contains("sub/b.log"));
        const QStringList inRepository =
            byGit("echo private >> .git/info/exclude && git add -f out/tracked a.log");
        QCOMPARE(listed(rig), inRepository);
        QVERIFY(inRepository.contains("out/tracked"));
    }

    void showsIgnoredFilesOnlyWhenAsked()
    {
        CommandRig rig;
        makeFile(rig.path(".gitignore"), "node_modules\n");
        makeFile(rig.path("node_modules/pad/index.js"), QByteArray("needle\n").repeated(110));
        makeFile(rig.path(".venv/.gitignore"), "*\n");
        makeFile(rig.path(".venv/lib/a.py"), "needle\n");
        makeFile(rig.path("src/deep/er/main.js"), "needle\n");

        const QString found = rig.call("search_files", {{"pattern", "needle"}}).output;
        QVERIFY2(found.startsWith(
                     "src/deep/er/main.js:1: needle\n[Left out because git ignores them: node_modules/"),
                 qPrintable(found));
        QCOMPARE(listed(rig), QStringList({".gitignore", "src/deep/er/main.js"}));
        QCOMPARE(listed(rig, {{"directory", "node_modules/pad"}}), QStringList("node_modules/pad/index.js"));
        makeFile(rig.path("logs/.gitignore"), "*\n!.gitignore\n");
        makeFile(rig.path("logs/a.log"), "");
        QVERIFY(listed(rig, {{"directory", "logs"}}).contains("logs/a.log"));
        QVERIFY(listed(rig, {{"directory", ".venv"}}).contains(".venv/lib/a.py"));
        VERIFY_SAYS(rig.call("search_files", {{"pattern", "needle"}, {"ignored", true}}).output,
                    ".venv/lib/a.py:1");
        QCOMPARE(
            rig.call("search_files", {{"pattern", "needle"}, {"directory", "src/deep/er/main.js"}}).output,
            "src/deep/er/main.js:1: needle");
    }

    void globsMeanWhatTheyDoInRipgrep_data()
    {
        QTest::addColumn<QString>("glob");
        QTest::addColumn<QString>("files");
        QTest::newRow("braces") << "**/*.{ts,tsx}" << "a.ts src/b.tsx src/ui/c.ts";
        QTest::newRow("any depth") << "*.ts" << "a.ts src/ui/c.ts";
        QTest::newRow("one folder") << "src/*" << "src/b.tsx";
        QTest::newRow("below a folder") << "./src/**" << "src/b.tsx src/ui/c.ts";
        QTest::newRow("between") << "src/**/*.ts*" << "src/b.tsx src/ui/c.ts";
        QTest::newRow("class") << "[!a-b].?s" << "lib/src/d.js src/ui/c.ts";
        QTest::newRow("excluded folder") << "!src" << "a.ts";
        QTest::newRow("letter case") << "*.TS" << "";
    }

    void globsMeanWhatTheyDoInRipgrep()
    {
        QFETCH(QString, glob);
        QFETCH(QString, files);
        CommandRig rig;
        for (const char *path : {"a.ts", "src/b.tsx", "src/ui/c.ts", "lib/src/d.js"})
            makeFile(rig.path(QString::fromUtf8(path)), "needle");
        QCOMPARE(listed(rig, {{"glob", glob}}).join(' '), files);
        QCOMPARE(rig.call("search_files", {{"pattern", "needle"}, {"glob", glob}}).output.count("needle"),
                 files.count('.'));
    }

    void searchesAllOfALongLineAndTakesAGlobAsThePattern()
    {
        CommandRig rig;
        makeFile(rig.path("src/app.tsx"),
                 QByteArray(47'995, 'x') + " AB-1234 " + QByteArray(30'000, 'y') + "z\n");
        const auto search = [&rig](const QString &pattern) {
            return rig.call("search_files", {{"pattern", pattern}}).output;
        };
        VERIFY_SAYS(search(R"(AB-\d+)"), "AB-1234");
        VERIFY_SAYS(search("^y"), "No file name");
        VERIFY_SAYS(search("y$"), "No file name");
        VERIFY_SAYS(search("yz$"), "app.tsx:1");
        QCOMPARE(search("**/*.{ts,tsx}"), "src/app.tsx");
        VERIFY_SAYS(rig.call("list_files", {{"glob", "*.{ts"}}).output, "not closed");
    }
};

REINS_TEST(FindingTest)

} // namespace reins::test

#include "FindingTest.moc"
