#include "WindowRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "ui/common/Banner.h"
#include "ui/editor/CodeEditor.h"
#include "ui/timeline/TimelineModel.h"
#include "ui/timeline/TimelineView.h"
#include "ui/workspace/Picture.h"

#include <QApplication>
#include <QClipboard>
#include <QJsonArray>
#include <QLabel>

namespace reins::test {

/// Chinese, Arabic and Hebrew text, a mirrored layout and dense screens. Nothing here depends on a font.
class ScriptsWindowTest : public QObject
{
    Q_OBJECT

    /// Where the middle of the text's first occurrence is drawn.
    static int placeOf(const TimelineView &view, const QString &text)
    {
        QTextCursor cursor = view.document()->find(text);
        cursor.setPosition(cursor.selectionStart() + 1);
        return view.cursorRect(cursor).x();
    }

    static Event eventOf(EventType type, const QJsonObject &data) { return Event::fromJson(type, data); }

private slots:
    void cleanup() { QApplication::setLayoutDirection(Qt::LeftToRight); }

    void ordersProseByItsScriptAndPathsFromTheLeft()
    {
        const QString prose = "שלום Porto עולם";
        const QJsonObject added{{"path", "דוחות/סיכום.md"}, {"change", "added"}, {"kind", "file"}};
        TimelineModel model;
        model.addEvents({eventOf(EventType::Agent, {{"name", "Scout"}, {"role", prose}}),
                         eventOf(EventType::Command, {{"name", "execute_shell"}}),
                         eventOf(EventType::Files, {{"by", "agent"}, {"changes", QJsonArray{added}}})});
        TimelineView view(&model);
        view.resize(900, 400);
        view.show();
        QVERIFY(placeOf(view, "Role") < placeOf(view, "עולם"));
        QVERIFY(placeOf(view, "עולם") < placeOf(view, "Porto"));
        QVERIFY(placeOf(view, "Porto") < placeOf(view, "שלום"));
        QVERIFY(placeOf(view, "דוחות") < placeOf(view, "סיכום"));
        QVERIFY(placeOf(view, "סיכום") < placeOf(view, "md"));

        view.selectAll();
        view.copy();
        QVERIFY(QApplication::clipboard()->text().contains('\t' + prose + '\n'));
        QVERIFY(QApplication::clipboard()->text().contains("דוחות/סיכום.md"));
    }

    void mirrorsBannersButNotCode()
    {
        QApplication::setLayoutDirection(Qt::RightToLeft);
        QCOMPARE(CodeEditor().layoutDirection(), Qt::LeftToRight);
        Banner banner;
        banner.resize(400, 60);
        banner.showMessage(Tone::Bad, "שגיאה");
        const QRect text = banner.findChild<QLabel *>()->geometry();
        QVERIFY2(banner.width() - text.right() > text.left() + 16, "The icon needs its room on the right.");
    }

    void drawsAnSvgWithEveryPixelOfADenseScreen()
    {
        const QImage picture = decodePicture("<svg width=\"40\" height=\"30\"></svg>", 1000, 2).value();
        QCOMPARE(picture.size(), QSize(80, 60));
        QCOMPARE(picture.deviceIndependentSize(), QSizeF(40, 30));
    }

    void runsInOtherScripts_data()
    {
        QTest::addColumn<Qt::LayoutDirection>("direction");
        QTest::newRow("ltr") << Qt::LeftToRight;
        QTest::newRow("rtl") << Qt::RightToLeft;
    }

    void runsInOtherScripts()
    {
        QFETCH(const Qt::LayoutDirection, direction);
        QApplication::setLayoutDirection(direction);
        const QString shot = "scripts-" + QString::fromLatin1(QTest::currentDataTag());
        const QString name = "דוחות/מחירים.csv";
        const QByteArray table = "品目,السعر,הערה\n緑茶,-3.5,טוב מאוד!\nقهوة,12,東京の店 (2)\n";
        WindowRig rig;
        rig.options.agent = {
            "מתכנן 旅行",
            "يخطط رحلات قصيرة إلى Porto (يومان).",
            {"ポルトで二日間の旅行計画を書いてください。", "כתוב את המחירים לקובץ CSV, בבקשה!"}};
        makeFile(rig.file(".notes"), "שלום\n");
        rig.model.propose("write_to_file", {{"filename", name}, {"text", QString::fromUtf8(table)}});
        rig.model.finish("الخطة جاهزة في ملف CSV.\n计划已经准备好了。");
        rig.start();
        QVERIFY(rig.shows("preview", "緑茶"));
        rig.screenshot(shot + "-held");
        QVERIFY(rig.click("approve") && rig.finishes());
        QCOMPARE(contentOf(rig.file(name)), table);
        QVERIFY(rig.clickLink("מחירים") && rig.shows("tableSize", "Rows: 2 · Columns: 3"));
        rig.screenshot(shot + "-table");
        QVERIFY(rig.clickLink("Inspect") && rig.find("usageBar"));
        rig.screenshot(shot + "-inspector");
    }
};

REINS_TEST(ScriptsWindowTest)

} // namespace reins::test

#include "ScriptsWindowTest.moc"
