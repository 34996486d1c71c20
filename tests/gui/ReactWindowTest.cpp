#include "WindowRig.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/MetaScript.h"
#include "support/TestRegistry.h"
#include "ui/library/LibraryDialog.h"
#include "ui/wizard/RunWizard.h"

#include <QAction>

namespace reins::test {

class ReactWindowTest : public QObject
{
    Q_OBJECT

    static void setUpRun(WindowRig &rig, const QString &strategy, const QString &task)
    {
        rig.options.strategy = strategy;
        rig.options.agent = {};
        rig.options.task = task;
    }

    static LibraryDialog *openLibrary(const WindowRig &rig)
    {
        rig.window->findChild<QAction *>("openLibrary")->trigger();
        return rig.window->findChild<LibraryDialog *>();
    }

private slots:
    void showsThoughtActionAndObservation()
    {
        WindowRig rig;
        setUpRun(rig, "react", "How tall is the tower?");
        makeFile(rig.file("tower.txt"), "The tower is 57 metres tall.");
        const QString reply = "Thought: The notes will say.\nAction: read_file\nAction Input: tower.txt";
        HttpResponse begun = streamOf(reply + QString(200, ' '));
        begun.chunks.resize(4);
        begun.ending = HttpResponse::Ending::Hang;
        rig.model.respond(begun);
        rig.start();
        QVERIFY(rig.shows("timeline", "Thought\tThe notes will say."));
        QVERIFY(rig.shows("timeline", "Action\tread_file tower.txt"));

        rig.model.say(reply);
        rig.model.say("Thought: That settles it.\nFinal Answer: 57 metres.");
        const QString run = await(rig.engine->runs())->first().id;
        rig.engine->stop(run);
        QVERIFY(rig.shows("timeline", "not finished"));
        QVERIFY(await(rig.engine->resume(run, rig.options, {})));
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("timeline", "Action: Read") && rig.clickLink("▸"));
        QVERIFY(rig.shows("timeline", "Observation\tThe tower is 57 metres tall."));
        rig.screenshot("react");
    }

    void showsEpisodesAndStartsAgainFromTheLibrary()
    {
        WindowRig rig;
        setUpRun(rig, "meta", "Write the sales total to a file");
        rig.options.approval.mode = ApprovalMode::All;
        scriptEpisode(rig.model, "echo 40 > guess");
        rig.model.say(verdictText(false, "The total was guessed."));
        rig.model.say(lessonsText({"Never guess a figure."}, {"Add the rows up."}));
        scriptEpisode(rig.model, "echo $((40 + 2)) | tee total", "The total is 42.");
        rig.model.say(verdictText(true, "The sum is in the file."));
        rig.start();
        QVERIFY(rig.finishes());
        for (const QString &part :
             QStringList{"Episode 1 failed", "The total was guessed.", "Tip\tAdd the rows up.",
                         "undone: guess", "Episode 2 reached the goal"})
            QVERIFY(rig.shows("timeline", part));
        rig.window->resize(1280, 1300);
        rig.screenshot("meta");

        openLibrary(rig);
        QVERIFY(rig.shows("entryConstraints", "Never guess a figure."));
        rig.screenshot("library");
        QVERIFY(rig.click("runEntry"));
        const RunOptions offered = rig.window->findChild<RunWizard *>()->options();
        QCOMPARE(offered.strategy, "meta");
        QCOMPARE(offered.task, rig.options.task);
        QCOMPARE(offered.tips, QStringList{"Add the rows up."});
    }

    void searchesEditsDeletesImportsAndExports()
    {
        const WindowRig rig;
        const QString csv = rig.folder.filePath("library.csv");
        LibraryDialog *library = openLibrary(rig);
        QVERIFY(rig.shows("libraryMessage", "The library is empty"));
        const QByteArray rows = "Goal;InstantiationPrompt;Constraints;Tips\nPack;;;Use tar\nSort;;;Use awk\n";
        makeFile(csv, rows + ";no goal");
        library->importFile(csv);
        QVERIFY(rig.shows("libraryMessage", "Row 4 has no goal"));
        makeFile(csv, rows);
        library->importFile(csv);
        QVERIFY(rig.shows("libraryMessage", "added: 2"));

        QVERIFY(rig.type("librarySearch", "AWK") && rig.shows("entryGoal", "Sort"));
        QVERIFY(rig.type("entryGoal", "Pack") && rig.click("saveEntry"));
        QVERIFY(rig.shows("libraryMessage", "Another entry has this goal"));
        QVERIFY(rig.click("closeLibrary") && rig.shows("libraryMessage", "Save or revert"));
        QVERIFY(rig.type("entryGoal", "Order") && rig.click("saveEntry"));
        QVERIFY(rig.click("deleteEntry") && rig.find("undoDelete"));
        QCOMPARE(await(rig.engine->library())->size(), 1);
        QTRY_COMPARE(rig.text("entryGoal"), "");
        QVERIFY(rig.click("undoDelete") && rig.shows("entryGoal", "Order"));

        library->exportFile(csv);
        QVERIFY(rig.shows("libraryMessage", "exported: 2"));
        QVERIFY(contentOf(csv).contains("\"Order\",\"\",\"\",\"Use awk\""));
    }
};

REINS_TEST(ReactWindowTest)

} // namespace reins::test

#include "ReactWindowTest.moc"
