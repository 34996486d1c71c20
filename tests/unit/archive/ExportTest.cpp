#include "ArchiveRig.h"
#include "support/TestRegistry.h"

#include <QScopeGuard>

namespace reins::test {

class ExportTest : public QObject
{
    Q_OBJECT

    static QString listed(ArchiveRig &rig, FileChoice choice)
    {
        QStringList files;
        for (const PackedFile &file :
             await(filesToExport(*rig.engine, rig.run, {choice})).value_or(QList<PackedFile>()))
            files.append(file.path + ':' + nameOf(file.use));
        return files.join(' ');
    }

    /// With the files' bytes spelt out.
    static QString wholeJson(ArchiveRig &rig, FileChoice choice, const QStringList &keys = {})
    {
        const QJsonObject json = rig.exportedJson(choice, keys);
        QByteArray text = toJsonText(json);
        for (const QJsonValue blob : json["blobs"].toObject())
            text += QByteArray::fromBase64(blob.toString().toLatin1());
        return QString::fromUtf8(text);
    }

private slots:
    void tellsTheRun_data() { ArchiveRig::addStrategyRows(); }

    void tellsTheRun()
    {
        QFETCH(const QString, strategy);
        if (const QString obstacle = ArchiveRig::obstacleTo(strategy); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        ArchiveRig rig;
        rig.writeNote(strategy, "oolong");
        for (const ExportFormat format : {ExportFormat::Markdown, ExportFormat::Html}) {
            const QString page = rig.exported(format);
            VERIFY_SAYS(page, "Write the notes");
            VERIFY_SAYS(page.section("Step 1", 0, 0), "note.txt");
            VERIFY_SAYS(page.section("Step 1", 1), "+oolong");
            for (const Event &command : rig.events(EventType::Command))
                VERIFY_SAYS(page, command.toJson().value("name").toString());
            for (const Event &result : rig.events(EventType::Result))
                VERIFY_SAYS(page, result.toJson().value("output").toString().trimmed());
            if (const QString folder = qEnvironmentVariable("REINS_SCREENSHOTS"); !folder.isEmpty())
                makeFile(folder + "/export-" + strategy + '.' + nameOf(format), page.toUtf8());
        }
    }

    void holdsOnlyTheFilesThatTheRunUsed()
    {
        ArchiveRig rig;
        makeFile(rig.file("data/prices.csv"), "tea,3\n");
        makeFile(rig.file("diary.txt"), "Private thoughts\n");
        rig.model.propose("read_file", {{"filename", "./data/prices.csv"}});
        rig.writeNote("autogpt", "tea");

        QCOMPARE(listed(rig, FileChoice::Used), "note.txt:changed data/prices.csv:read");
        QCOMPARE(listed(rig, FileChoice::All), "note.txt:changed data/prices.csv:read diary.txt:other");
        QCOMPARE(listed(rig, FileChoice::None), "");
        QVERIFY(!wholeJson(rig, FileChoice::Used).contains("Private"));
        QVERIFY(!rig.exported(ExportFormat::Html).contains("Private"));
        VERIFY_SAYS(wholeJson(rig, FileChoice::All), "Private thoughts");
        QCOMPARE(rig.exportedJson(FileChoice::None)["blobs"], QJsonObject());
    }

    void holdsAFileThatCodeNames()
    {
        if (const QString obstacle = ArchiveRig::obstacleTo("code"); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        ArchiveRig rig;
        makeFile(rig.file("my prices.csv"), "3\n");
        makeFile(rig.file("sum.py"), "print(open('my prices.csv').read())\n");
        makeFile(rig.file("diary.txt"), "Private\n");
        rig.model.propose("execute_python_file", {{"filename", "sum.py"}});
        rig.model.finish("Done.");
        rig.finishRun();
        QCOMPARE(listed(rig, FileChoice::Used), "my prices.csv:read sum.py:read");
    }

    void leavesKeysOutWhereverTheyWereEchoed()
    {
        qputenv("REINS_TEST_SERVICE_TOKEN", "made-up-token-1");
        const auto restore = qScopeGuard([] { qunsetenv("REINS_TEST_SERVICE_TOKEN"); });
        ArchiveRig rig;
        rig.secrets.modelKey = "made-up/key-2";
        makeFile(rig.file("keys.txt"), "A=made-up-token-1\nB=made-up/key-2\nC=?key=made-up%2Fkey-2\n");
        rig.model.propose("read_file", {{"filename", "keys.txt"}});
        rig.writeNote("autogpt", "made-up/key-2");

        const QStringList keys{rig.secrets.modelKey, "none"};
        for (const QString &text : {wholeJson(rig, FileChoice::All, keys),
                                    rig.exported(ExportFormat::Markdown, FileChoice::All, keys),
                                    rig.exported(ExportFormat::Html, FileChoice::All, keys)}) {
            QVERIFY(!text.contains("made-up"));
            VERIFY_SAYS(text, "A=[key removed]");
        }
        ArchiveRig other;
        const Result<Imported> imported = other.import(rig.exportedJson(FileChoice::Used, keys));
        VERIFY_DONE(imported);
        QCOMPARE(contentOf(other.file("note.txt")), "[key removed]\n");
    }

    void keepsMarkupAsText()
    {
        ArchiveRig rig;
        const QString markup = "</pre><script>go()</script><img src=x>\n```\n![x](y.png)";
        rig.options.agent.name = "<i>Scout</i> [link](z)";
        rig.proposeWrite("<u>.md", markup);
        rig.model.finish(markup);
        rig.finishRun();

        const QString html = rig.exported(ExportFormat::Html);
        for (const char *tag : {"<script", "<img", "<i>", "<u>"})
            QVERIFY2(!html.contains(QLatin1StringView(tag)), tag);
        VERIFY_SAYS(html, "&lt;script&gt;go()");
        VERIFY_SAYS(html, "default-src 'none'");
        VERIFY_SAYS(html, "color-scheme");

        const QString markdown = rig.exported(ExportFormat::Markdown);
        VERIFY_SAYS(markdown, "# `<i>Scout</i>` `[link](z)`\n");
        VERIFY_SAYS(markdown, "````text\n" + markup + "\n````\n");
    }

    void showsAPathInOnePiece()
    {
        ArchiveRig rig;
        rig.proposeWrite("my trip/day  one.md", "Kyoto");
        rig.model.finish("Done.");
        rig.finishRun();
        const QString markdown = rig.exported(ExportFormat::Markdown);
        VERIFY_SAYS(markdown, "- **`my trip/day  one.md`:** changed\n");
        VERIFY_SAYS(markdown, "**`my trip/day  one.md`**\n\n```text\nKyoto\n```");
    }

    void saysWhyAFileCannotBeWritten()
    {
        ArchiveRig rig;
        rig.writeNote("autogpt", "tea");
        const Result<> written =
            await(exportRunTo(*rig.engine, {.run = rig.run}, rig.folder.filePath("no/run.md")));
        QVERIFY(!written);
        VERIFY_SAYS(written.error(), "no/run.md cannot be written");
    }
};

REINS_TEST(ExportTest)

} // namespace reins::test

#include "ExportTest.moc"
