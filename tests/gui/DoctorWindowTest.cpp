#include "WindowRig.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include "Screenshots.h"
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QPointer>

namespace reins::test {

class DoctorWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void showsEachCheckAndChecksAgain()
    {
        WindowRig rig;
        rig.model.respond(errorOf(400, "<b>No</b> such thing"));
        rig.window->findChild<QAction *>("checkSetup")->trigger();
        QVERIFY(rig.shows("doctorState_model", "Problem"));
        QVERIFY(rig.shows("doctorText_model", "<b>No</b> such thing"));
        QVERIFY(rig.shows("doctorState_sandbox", "OK"));
        QVERIFY(rig.find("checkAgain"));
        saveScreenshot(rig.find("doctor"), "doctor");

        rig.model.say("OK");
        QVERIFY(rig.click("checkAgain"));
        QVERIFY(rig.shows("doctorState_model", "OK"));
        QVERIFY(rig.click("copyChecks"));
        VERIFY_SAYS(QApplication::clipboard()->text(), "Model: OK. scripted answers");
    }

    void closesWhileAServerHangs()
    {
        WindowRig rig;
        rig.model.respond({.ending = HttpResponse::Ending::Hang});
        rig.window->findChild<QAction *>("checkSetup")->trigger();
        QVERIFY(WindowRig::waitFor([&] { return !rig.model.requests().isEmpty(); }));
        const QPointer<QWidget> dialog = rig.find("doctor");
        dialog->close();
        QTRY_VERIFY(dialog.isNull());
        rig.restart();
        QVERIFY(!rig.visible("doctor"));
    }
};

REINS_TEST(DoctorWindowTest)

} // namespace reins::test

#include "DoctorWindowTest.moc"
