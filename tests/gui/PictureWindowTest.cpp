#include "WindowRig.h"
#include "support/Files.h"
#include "support/Pictures.h"
#include "support/TestRegistry.h"
#include "ui/run/AttachmentBar.h"

#include <QApplication>
#include <QClipboard>
#include <QTextEdit>
#include <QTreeView>

namespace reins::test {

class PictureWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void showsWhatTheAgentSawAndTakesAPastedPicture()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::Reads;
        rig.options.breakpoints = {{.step = 3}};
        makeFile(rig.file("chart.png"), pictureFile(800, 300));
        rig.model.propose("read_file", {{"filename", "chart.png"}});
        rig.model.finish("Half of it is red.");
        rig.start();
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("timeline", "chart.png, 800 × 300"));

        makeFile(rig.folder.filePath("broken.png"), "tea");
        rig.find("message")->parentWidget()->findChild<AttachmentBar *>()->addFile(
            rig.folder.filePath("broken.png"));
        QVERIFY(rig.shows("runProblem", "broken.png cannot be used"));
        QApplication::clipboard()->setImage(QImage::fromData(pictureFile(320, 200)));
        QVERIFY(rig.type("message", "And this one?"));
        rig.find<QTextEdit>("message")->paste();
        QVERIFY(rig.find("attachments") && rig.find("sendMessage"));
        rig.screenshot("picture-pasted");
        rig.model.finish("That too.");
        QVERIFY(rig.click("sendMessage") && rig.find("sendRequest"));

        auto *table = rig.find<QTreeView>("sections");
        const QAbstractItemModel *model = table->model();
        table->setCurrentIndex(
            model->match(model->index(0, 2), Qt::DisplayRole, "320 × 200", 1, Qt::MatchContains).value(0));
        QVERIFY(rig.find("sectionPicture"));
        rig.screenshot("picture-inspector");
        QVERIFY(rig.click("sendRequest") && rig.shows("timeline", "That too."));
        QCOMPARE(rig.model.requests().last().body.count("data:image/png"), 2);
    }
};

REINS_TEST(PictureWindowTest)

} // namespace reins::test

#include "PictureWindowTest.moc"
