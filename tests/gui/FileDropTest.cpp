#include "WindowRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "workspace/CopyIn.h"

#include <QDropEvent>
#include <QMimeData>
#include <QWindow>

namespace reins::test {

class FileDropTest : public QObject
{
    Q_OBJECT

    /// As the platform delivers it, from a file manager that proposes a move.
    static bool dropOn(const WindowRig &rig, const QWidget *target, const QStringList &paths)
    {
        QList<QUrl> urls;
        for (const QString &path : paths)
            urls.append(QUrl::fromLocalFile(rig.folder.filePath(path)));
        QMimeData data;
        data.setUrls(urls);
        const QPoint place = target->mapTo(rig.window.get(), target->rect().center());
        const Qt::DropActions actions = Qt::MoveAction | Qt::CopyAction;
        QDragEnterEvent enter(place, actions, &data, Qt::LeftButton, Qt::ShiftModifier);
        QDropEvent drop(place, actions, &data, Qt::LeftButton, Qt::ShiftModifier);
        QCoreApplication::sendEvent(rig.window->windowHandle(), &enter);
        QCoreApplication::sendEvent(rig.window->windowHandle(), &drop);
        return enter.isAccepted() && drop.isAccepted() && drop.dropAction() == Qt::CopyAction;
    }

    static QStringList namesIn(const QString &folder)
    {
        return QDir(folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
    }

private slots:
    void copiesFromAnywhereOnTheWindow()
    {
        WindowRig rig;
        const QByteArray large(3'000'001, 'x');
        makeFile(rig.folder.filePath("sales.csv"), "new");
        makeFile(rig.folder.filePath("写真/deep/.large"), large);
        makeFile(rig.file("sales.csv"), "old");
        QVERIFY(dropOn(rig, rig.find("welcomePage"), {"sales.csv"}));
        QVERIFY(rig.shows("dropNotice", "no run is shown"));

        rig.options.holdPrompts = true;
        rig.start();
        QVERIFY(rig.find("sendPrompt"));
        QVERIFY(dropOn(rig, rig.find("message"), {"sales.csv", "写真/", "gone.txt"}));
        QVERIFY(rig.shows("dropNotice", "Copied sales (2).csv, 写真 into the workspace of “Scout”."));
        QVERIFY(rig.shows("dropNotice", "gone.txt was not copied. It does not exist."));
        rig.screenshot("drop");
        QCOMPARE(rig.text("message"), "");
        QCOMPARE(contentOf(rig.file("sales.csv")), "old");
        QCOMPARE(contentOf(rig.file("sales (2).csv")), "new");
        QVERIFY(contentOf(rig.file("写真/deep/.large")) == large);

        rig.press(Qt::Key_E);
        QVERIFY(dropOn(rig, rig.window->focusWidget(), {"sales.csv"}));
        QVERIFY(rig.shows("dropNotice", "Copied sales (3).csv"));
        QCOMPARE(namesIn(rig.options.workspace).size(), 4);
    }

    void followsNoLinkAndLeavesNothingHalfDone()
    {
        const QTemporaryDir top;
        const QString workspace = top.filePath("home/workspace");
        makeFile(top.filePath("data/a.txt"), "a");
        makeFile(top.filePath("b.txt"), "b");
        QVERIFY(QDir().mkpath(workspace) && QDir().mkpath(top.filePath("outside")));
        QVERIFY(QFile::link(top.filePath("outside"), workspace + "/data"));
        QVERIFY(QFile::link(top.filePath("outside/b.txt"), workspace + "/b.txt"));
        QVERIFY(QFile::link(top.path(), top.filePath("data/loop")));
        const QStringList paths{top.filePath("data"), top.filePath("b.txt"), top.filePath("home")};

        std::stop_source cancel;
        cancel.request_stop();
        QCOMPARE(copyIn(paths, workspace, cancel.get_token()).copied, QStringList());
        QCOMPARE(namesIn(workspace), QStringList({"b.txt", "data"}));

        const CopyReport report = copyIn(paths, workspace, {});
        QCOMPARE(report.copied, QStringList({"data (2)", "b (2).txt"}));
        QCOMPARE(report.problems, QStringList({"Links and devices left out of data (2): 1.",
                                               "home was not copied. The workspace is inside it."}));
        QCOMPARE(namesIn(workspace + "/data (2)"), QStringList{"a.txt"});
        QCOMPARE(namesIn(top.filePath("outside")), QStringList());
    }
};

REINS_TEST(FileDropTest)

} // namespace reins::test

#include "FileDropTest.moc"
