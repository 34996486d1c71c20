#include "Screenshots.h"
#include "WorkspaceFixture.h"
#include "support/TestRegistry.h"
#include "ui/workspace/Picture.h"

#include <QDesktopServices>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

#include <sys/stat.h>

namespace reins::test {

class WorkspacePreviewTest : public QObject
{
    Q_OBJECT

    static void makePicture(const QString &path, const QColor &color)
    {
        QImage picture(900, 120, QImage::Format_RGB32);
        picture.fill(color);
        QVERIFY(picture.save(path));
    }

    QList<QUrl> m_opened;

public slots:
    void noteOpened(const QUrl &url) { m_opened.append(url); }

private slots:
    void cleanup()
    {
        useDarkPalette(false);
        QDesktopServices::unsetUrlHandler("http");
        QDesktopServices::unsetUrlHandler("file");
    }

    void showsAPictureAsItChanges()
    {
        WorkspaceFixture w;
        makePicture(w.path("a.png"), Qt::red);
        w.open("a.png");
        const auto *view = w.part<PictureView>("picturePreview");
        QTRY_VERIFY(view->isVisible());
        makePicture(w.path("a.png"), Qt::blue);
        QTRY_COMPARE(view->picture().pixelColor(0, 0), QColor(Qt::blue));
        makeFile(w.path("a.png"), "not a picture");
        QTRY_VERIFY(w.notice().contains("cannot be shown"));
    }

    void showsOnlySelfContainedDrawings()
    {
        WorkspaceFixture w;
        w.edit("a.svg", "<svg width=\"9\" height=\"9\"><rect width=\"9\" height=\"9\"/></svg>", {});
        QTRY_VERIFY(w.part<PictureView>("picturePreview")->isVisible());
        makePicture(w.outside.filePath("private.png"), Qt::red);
        w.edit("b.svg",
               "<svg width=\"9\" height=\"9\"><image href=\"" + w.outside.filePath("private.png").toUtf8()
                   + "\"/></svg>",
               {});
        QTRY_VERIFY(w.notice().contains("refers to other files"));
    }

    void rendersMarkdownFromTheWorkspaceAlone()
    {
        WorkspaceFixture w;
        const QString outside = w.outside.filePath("private.png");
        makePicture(outside, Qt::red);
        makePicture(w.path("my chart.png"), Qt::darkCyan);
        QVERIFY(QFile::link(outside, w.path("link.png")));
        QCOMPARE(::mkfifo(QFile::encodeName(w.path("pipe.png")).constData(), 0600), 0);
        const QString markdown = "# Trip plan\n\nTake the **night train**, see "
                                 "[fares](fares.csv).\n\n![chart](../my%20chart.png)\n\n"
                                 "## Costs\n\n| Leg | Fare |\n|---|---|\n| Vienna | 39 |\n\n```sh\npython "
                                 "plan.py\n```\n\n- one\n- two\n\n"
                                 "![a](%1) ![b](../../private.png) ![c](../link.png) ![d](../pipe.png) "
                                 "![e](file:%1)\n\n<img src=\"%1\">\n";
        w.edit("docs/a.md", markdown.arg(outside).toUtf8(), {});
        const auto *view = w.part<QTextBrowser>("markdownPreview");
        QTRY_VERIFY(view->toPlainText().startsWith("Trip plan"));
        QCOMPARE(view->toPlainText().count("Picture not shown"), 5);
        QCOMPARE(view->toPlainText().count(QChar::ObjectReplacementCharacter), 1);
        QVERIFY(view->toPlainText().contains("<img src="));
        saveScreenshot(&w.panel, "workspace-markdown-light");
        const QTextDocument *light = view->document();
        useDarkPalette(true);
        QTRY_VERIFY(view->document() != light);
        saveScreenshot(&w.panel, "workspace-markdown-dark");

        w.click("previewFile");
        QVERIFY(w.editor()->isVisible());
        QTest::keyClicks(w.editor(), "Unsaved ");
        w.click("previewFile");
        QTRY_VERIFY(view->toPlainText().startsWith("Unsaved"));
    }

    void scrollsToTheEndOfLongMarkdown()
    {
        WorkspaceFixture w;
        const QByteArray part = "Some words.\n\n| Leg | Fare |\n|---|---|\n| Vienna | 39 |\n\n";
        w.edit("a.md", part.repeated(250) + "The end.\n", {});
        const auto *view = w.part<QTextBrowser>("markdownPreview");
        const auto lastInSight = [view] {
            view->verticalScrollBar()->setValue(view->verticalScrollBar()->maximum());
            return view->cursorForPosition(view->viewport()->rect().bottomLeft()).block().text();
        };
        QTRY_VERIFY_WITH_TIMEOUT(view->verticalScrollBar()->maximum() > 10'000, 60'000);
        QTRY_COMPARE(lastInSight(), "The end.");
    }

    void followsOnlyWebAndWorkspaceLinks_data()
    {
        QTest::addColumn<QString>("link");
        QTest::addColumn<int>("pages");
        QTest::addColumn<QString>("tab");
        QTest::newRow("web") << "http://example.invalid/" << 1 << "a.md";
        QTest::newRow("workspace") << "b.txt#top" << 0 << "b.txt";
        QTest::newRow("above") << "../b.txt" << 0 << "a.md";
        QTest::newRow("file scheme") << "file:b.txt" << 0 << "a.md";
    }

    void followsOnlyWebAndWorkspaceLinks()
    {
        QFETCH(QString, link);
        QFETCH(int, pages);
        QFETCH(QString, tab);
        m_opened.clear();
        QDesktopServices::setUrlHandler("http", this, "noteOpened");
        QDesktopServices::setUrlHandler("file", this, "noteOpened");
        WorkspaceFixture w;
        w.edit("a.md", "[a link to click](" + link.toUtf8() + ')', {});
        const auto *view = w.part<QTextBrowser>("markdownPreview");
        const QPoint spot(30, 20);
        QTRY_COMPARE(view->anchorAt(spot), link);
        QVERIFY(m_opened.isEmpty());
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, spot);
        QCOMPARE(m_opened.size(), pages);
        QCOMPARE(w.tabs->tabText(w.tabs->currentIndex()), tab);
    }
};

REINS_TEST(WorkspacePreviewTest)

} // namespace reins::test

#include "WorkspacePreviewTest.moc"
