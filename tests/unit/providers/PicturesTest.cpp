#include "support/Pictures.h"
#include "archive/Archive.h"
#include "support/AgentSteps.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"
#include "web/Pictures.h"

#include <QtEndian>

namespace reins::test {

class PicturesTest : public QObject
{
    Q_OBJECT

    /// As a phone saves a photo that was taken upright.
    static QByteArray turnedJpeg()
    {
        const QByteArray exif = QByteArray::fromHex(
            "ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 00060000 00000000");
        return pictureFile(60, 40, "jpeg").insert(2, exif);
    }

    static QByteArray bmpThatClaims(qint32 side)
    {
        QByteArray file = pictureFile(4, 4, "bmp");
        qToLittleEndian(side, &file[18]);
        qToLittleEndian(side, &file[22]);
        return file;
    }

    static void scriptLooks(EngineRig &rig, const QStringList &files)
    {
        for (const QString &file : files)
            rig.model.propose("read_file", {{"filename", file}});
        rig.model.finish("Done.");
    }

private slots:
    void isMadeReadyOrRefused_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("small") << pictureFile(60, 40) << "a, 60 × 40";
        QTest::newRow("BMP") << pictureFile(60, 40, "bmp") << "a, 60 × 40";
        QTest::newRow("large") << pictureFile(4000, 3000, "jpeg") << "a, 1238 × 928";
        QTest::newRow("a strip") << pictureFile(9000, 2) << "a, 1568 × 1";
        QTest::newRow("turned") << turnedJpeg() << "a, 40 × 60";
        QTest::newRow("with a video behind it")
            << QByteArray(pictureFile(60, 40, "jpeg") + "ftypmp42") << "a, 60 × 40";
        QTest::newRow("half a PNG") << pictureFile(600, 400).chopped(500) << "damaged";
        QTest::newRow("half a JPEG") << pictureFile(600, 400, "jpeg").chopped(2000) << "damaged";
        QTest::newRow("empty") << QByteArray() << "damaged";
        QTest::newRow("a web page") << QByteArray("<html>Sign in</html>") << "not a PNG";
        QTest::newRow("too many pixels") << bmpThatClaims(10'000) << "the limit is 50 million";
        QTest::newRow("too many bytes") << pictureFile(4, 4).leftJustified(33 << 20) << "limit of 32 MiB";
    }

    void isMadeReadyOrRefused()
    {
        QFETCH(const QByteArray, file);
        QFETCH(const QString, outcome);
        const Result<Picture> picture = preparePicture(file, "a", {});
        VERIFY_SAYS(picture ? picture->caption() : picture.error(), outcome);
        if (picture)
            QCOMPARE(QImage::fromData(picture->bytes).size(), QSize(picture->width, picture->height));
    }

    void isSeenCountedAndStoredOnce()
    {
        EngineRig rig;
        makeFile(rig.file("chart.png"), pictureFile(900, 500));
        makeFile(rig.file("copy.PNG"), pictureFile(900, 500));
        scriptLooks(rig, {"chart.png", "copy.PNG"});
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QCOMPARE(rig.model.requests().last().body.count("data:image/png;base64,"), 2);
        const QList<Event> requests = rig.events(EventType::Request);
        QVERIFY(requests.at(1).as<RequestEvent>()->tokens > requests.at(0).as<RequestEvent>()->tokens + 600);
        const QList<Event> stored = rig.events(EventType::Picture);
        QCOMPARE(stored.size(), 1);
        const QByteArray bytes =
            await(rig.engine->picture(rig.run, stored.first().as<PictureEvent>()->picture.id)).value();
        QCOMPARE(QImage::fromData(bytes).pixelColor(0, 0), QColor(Qt::red));
        QCOMPARE(rig.replayDifference(), "");

        QVERIFY(
            await(exportRun(*rig.engine, {rig.run, ExportFormat::Html})).value().contains(bytes.toBase64()));
        const QByteArray json =
            await(exportRun(*rig.engine, {rig.run, ExportFormat::Json, FileChoice::None})).value();
        QCOMPARE(json.count(bytes.toBase64()), 1);

        EngineRig other;
        makeFile(other.folder.filePath("run.json"), json);
        other.run =
            await(importRun(*other.engine, other.folder.filePath("run.json"), other.options)).value().run.id;
        other.model.finish("Again.");
        QCOMPARE(followFork(other, forkRequestAt(other, 2)), "");
        QCOMPARE(other.end()["answer"], "Again.");
        QCOMPARE(other.model.requests().last().body.count(bytes.toBase64()), 2);
    }

    void aModelThatTakesNoneGetsALine_data()
    {
        QTest::addColumn<QString>("model");
        QTest::newRow("by the table") << "gpt-4";
        QTest::newRow("by a refusal") << "scripted";
    }

    void aModelThatTakesNoneGetsALine()
    {
        QFETCH(const QString, model);
        EngineRig rig;
        rig.options.model = model;
        makeFile(rig.file("chart.png"), pictureFile(60, 40));
        rig.model.propose("read_file", {{"filename", "chart.png"}});
        rig.model.setFallback([](const HttpRequest &request) {
            return request.body.contains("image_url")
                       ? errorOf(500, "image input is not supported")
                       : streamOf(proposalText("task_complete", {{"reason", "Done."}}));
        });
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QCOMPARE(rig.model.requests().size(), model == "gpt-4" ? 2 : 3);
        VERIFY_SAYS(promptOf(rig.model.requests().last()),
                    "chart.png, 60 × 40 is left out, since you cannot see");
        QCOMPARE(rig.notes().count("takes no pictures"), 1);
    }

    void onlyTheLatestAreSent()
    {
        EngineRig rig;
        rig.options.contextWindow = 100'000;
        QStringList files;
        for (int width = 10; width < 32; ++width) {
            files.append(QString("%1.png").arg(width));
            makeFile(rig.file(files.last()), pictureFile(width, 10));
        }
        scriptLooks(rig, files);
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QCOMPARE(rig.model.requests().at(20).body.count("data:image"), 20);
        QCOMPARE(rig.model.requests().last().body.count("data:image"), 12);
    }

    void aMessageBringsPicturesAndFiles()
    {
        EngineRig rig;
        rig.model.finish("First.");
        rig.runToEnd();
        makeFile(rig.folder.filePath("shot"), pictureFile(60, 40));
        makeFile(rig.folder.filePath("prices.csv"), "tea,2\n");
        makeFile(rig.folder.filePath("broken.jpg"), "tea");
        VERIFY_SAYS(attachmentOf(rig.folder.filePath("broken.jpg"), {}).error(), "broken.jpg cannot be used");
        QVERIFY(
            await(rig.engine->sendMessage(rig.run, "Look.",
                                          {attachmentOf(rig.folder.filePath("shot"), {}).value(),
                                           attachmentOf(rig.folder.filePath("prices.csv"), {}).value()})));
        rig.restart();
        rig.model.finish("Second.");
        QCOMPARE(rig.runToEnd()["answer"], "Second.");
        QCOMPARE(contentOf(rig.file("prices.csv")), "tea,2\n");
        QCOMPARE(rig.model.requests().last().body.count("data:image/png"), 1);
        QVERIFY(rig.model.requests().last().body.contains("now in the workspace: prices.csv"));
    }
};

REINS_TEST(PicturesTest)

} // namespace reins::test

#include "PicturesTest.moc"
