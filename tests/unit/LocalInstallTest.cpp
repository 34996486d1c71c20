#include "local/Install.h"
#include "local/ModelFile.h"
#include "support/Files.h"
#include "support/LocalBench.h"
#include "support/TestRegistry.h"

#include <QLockFile>
#include <QTest>

namespace reins::test {

class LocalInstallTest : public QObject
{
    Q_OBJECT

    struct Fixture : LocalBench
    {
        /// Gives the failure, or nothing.
        QString getModel()
        {
            const Result<> done = local::installModel(model, data, report, stop.get_token());
            return done ? QString() : done.error();
        }

        QString getServer()
        {
            const Result<> done = local::installLlamaServer(data, report, stop.get_token());
            return done ? QString() : done.error();
        }

        /// Leaves the first half of the model on disk.
        QString stopHalfWay()
        {
            stalling = true;
            report = [this](const local::Progress &progress) {
                if (progress.fraction)
                    stop.request_stop();
            };
            QString problem = getModel();
            stalling = false;
            stop = {};
            report = [](const local::Progress & /*progress*/) {};
            return problem;
        }

        [[nodiscard]] QStringList files() const { return QDir(data + "/models").entryList(QDir::Files); }
        [[nodiscard]] QString server() const { return local::findLlamaServer(data).value_or(QString()); }

        QString data = path("data");
        local::OfferedModel model = local::offeredModels().constFirst();
        std::stop_source stop;
        local::ProgressReport report = [](const local::Progress & /*progress*/) {};
    };

private slots:
    void refusesAnOldServerBeforeTheDownload()
    {
        Fixture f;
        f.publishRelease("#!/bin/sh\necho 'version: 6000 (abc)' >&2\n");
        QCOMPARE(f.getServer(), "");
        QVERIFY2(f.getModel().contains("is build 6000"), qPrintable(f.getModel()));
        QCOMPARE(f.files(), QStringList());
    }

    void suggestsAModelThatFits()
    {
        for (const local::OfferedModel &model : local::offeredModels()) {
            QVERIFY(model.file.endsWith(".gguf") && !model.licence.isEmpty() && !model.goodFor.isEmpty());
            QVERIFY(model.gigabytes > 0 && model.memoryGigabytes > model.gigabytes);
        }
        QVERIFY(local::suggestedModel(16).recommended);
        QCOMPARE(local::suggestedModel(4).id, local::offeredModels().constFirst().id);
    }

    void readsAModelFile_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("asked");
        QTest::addColumn<int>("window");
        QTest::newRow("usual") << ggufOf() << 0 << 8192;
        QTest::newRow("asked for") << ggufOf() << 16384 << 16384;
        QTest::newRow("trained on less") << ggufOf("phi3", 4096) << 0 << 4096;
        QTest::newRow("cut short") << ggufOf("phi3", 4096, 60) << 0 << 8192;
        QTest::newRow("absurd lengths") << QByteArray("GGUF" + QByteArray(200, '\xff')) << 0 << 8192;
        QTest::newRow("a web page") << QByteArray("<!doctype html>") << 0 << 0;
        QTest::newRow("empty") << QByteArray() << 0 << 0;
    }

    void readsAModelFile()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(int, asked);
        QFETCH(int, window);
        const QTemporaryDir folder;
        makeFile(folder.filePath("My-1.5B.GGUF"), bytes);
        const Result<ModelInfo> info = local::describeModel({folder.filePath("My-1.5B.GGUF"), asked});
        QCOMPARE(info ? info->contextWindow : 0, window);
        QVERIFY(info ? info->name == "My-1.5B" : info.error().contains("is not a GGUF model"));
    }

    void downloadsAModelOnce()
    {
        Fixture f;
        f.weights = ggufOf("llama", 4096, 10'000'000);
        QCOMPARE(f.getModel(), "");
        QVERIFY(contentOf(f.model.pathIn(f.data)) == f.weights);
        QCOMPARE(f.files(), QStringList{f.model.file});
        QVERIFY(!QFile::permissions(f.data).testFlag(QFile::ReadOther));
        QCOMPARE(f.getModel(), "");
        QCOMPARE(f.ranges().size(), 1);
    }

    void goesOnAfterAStop()
    {
        Fixture f;
        QVERIFY(f.stopHalfWay().contains("stopped"));
        QVERIFY(!QFile::exists(f.model.pathIn(f.data)));
        const qint64 kept = QFileInfo(f.data + "/models/" + f.files().value(0)).size();
        QCOMPARE(f.getModel(), "");
        QCOMPARE(f.ranges(), (QByteArrayList{"", "bytes=" + QByteArray::number(kept) + '-'}));
        QVERIFY(contentOf(f.model.pathIn(f.data)) == f.weights);
    }

    void goesOnByItselfAfterABrokenConnection()
    {
        Fixture f;
        f.alterFile = [](HttpResponse &response) {
            response.chunks.first().truncate(12'000);
            response.chunkDelayMs = 50;
        };
        QCOMPARE(f.getModel(), "");
        // Qt itself may repeat a request whose connection breaks early.
        QByteArrayList ranges = f.ranges();
        ranges.erase(std::ranges::unique(ranges).begin(), ranges.end());
        QCOMPARE(ranges, (QByteArrayList{"", "bytes=12000-", "bytes=24000-"}));
        QVERIFY(contentOf(f.model.pathIn(f.data)) == f.weights);
    }

    void startsAgainWhenRangesAreIgnored()
    {
        Fixture f;
        f.stopHalfWay();
        f.alterFile = [&f](HttpResponse &response) { response = {.chunks = {f.weights}}; };
        QCOMPARE(f.getModel(), "");
        QVERIFY(contentOf(f.model.pathIn(f.data)) == f.weights);
    }

    void startsAgainWhenTheModelWasReplaced()
    {
        Fixture f;
        f.stopHalfWay();
        f.weights = ggufOf("newer");
        QCOMPARE(f.getModel(), "");
        QCOMPARE(f.ranges(), (QByteArrayList{"", ""}));
        QCOMPARE(f.files(), QStringList{f.model.file});
    }

    void refusesABadAnswer_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("message");
        QTest::newRow("altered") << 200 << ggufOf("other") << "does not match its published checksum";
        QTest::newRow("too long") << 200 << ggufOf("llama", 1, 40'000) << "more than the published size";
        QTest::newRow("always short") << 200 << QByteArray("GGUF") << "only a part";
        QTest::newRow("refused") << 403 << QByteArray("No.") << "answered 403";
    }

    void refusesABadAnswer()
    {
        QFETCH(int, status);
        QFETCH(QByteArray, body);
        QFETCH(QString, message);
        Fixture f;
        f.alterFile = [&](HttpResponse &response) { response = {.status = status, .chunks = {body}}; };
        const QString problem = f.getModel();
        QVERIFY2(problem.contains(message), qPrintable(problem));
        QVERIFY(!QFile::exists(f.model.pathIn(f.data)));

        f.alterFile = [](HttpResponse & /*response*/) {};
        QCOMPARE(f.getModel(), "");
    }

    void refusesBeforeFetching_data()
    {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QJsonValue>("value");
        QTest::addColumn<QString>("message");
        QTest::newRow("no room") << "size" << QJsonValue(4e15) << "Make room";
        QTest::newRow("no digest") << "lfs" << QJsonValue() << "no published checksum";
        QTest::newRow("gone") << "path" << QJsonValue("other.gguf") << "no longer holds";
    }

    void refusesBeforeFetching()
    {
        QFETCH(QString, field);
        QFETCH(QJsonValue, value);
        QFETCH(QString, message);
        Fixture f;
        f.alterEntry = [&](QJsonObject &entry) { entry[field] = value; };
        const QString problem = f.getModel();
        QVERIFY2(problem.contains(message), qPrintable(problem));
        QVERIFY(f.ranges().isEmpty());
    }

    void leavesAnotherDownloadAlone()
    {
        Fixture f;
        QDir().mkpath(f.data + "/models");
        QLockFile other(f.model.pathIn(f.data) + ".lock");
        QVERIFY(other.tryLock());
        QVERIFY(f.getModel().contains("another window or terminal"));
    }

    void findsTheServer()
    {
        Fixture f;
        const QString quickstarts = f.path("share/reins-llama.cpp/bin/llama-server");
        QVERIFY(QDir().mkpath(QFileInfo(quickstarts).path()) && QFile::copy(f.server(), quickstarts));
        QCOMPARE(f.server(), f.path("bin/llama-server"));
        f.uninstallServer();
        QCOMPARE(f.server(), quickstarts);

        QCOMPARE(f.getServer(), "");
        QVERIFY(f.server().startsWith(f.data));
        QCOMPARE(contentOf(QFileInfo(f.server()).path() + "/libllama.so"), "library");
        QCOMPARE(QDir(f.data).entryList(QDir::AllEntries | QDir::NoDotAndDotDot).size(), 1);
        QVERIFY(!local::canInstallLlamaServer(f.data));

        qputenv("REINS_LLAMA_SERVER", quickstarts.toLocal8Bit());
        QCOMPARE(f.server(), quickstarts);
        QFile::remove(quickstarts);
        QVERIFY(local::findLlamaServer(f.data).error().contains("REINS_LLAMA_SERVER names"));
    }

    void neverRunsAReleaseThatFailsItsDigest()
    {
        Fixture f;
        f.uninstallServer();
        f.publishRelease("#!/bin/sh\n: > \"$STAND_IN_FOLDER/ran\"\n");
        f.alterEntry = [](QJsonObject &asset) { asset["digest"] = QString("sha256:" + QString(64, '0')); };
        QVERIFY(f.getServer().contains("does not match its published checksum"));
        f.alterEntry = [](QJsonObject &asset) { asset["digest"] = QJsonValue(); };
        QVERIFY(f.getServer().contains("no published checksum"));
        QVERIFY(!QFile::exists(f.path("ran")));
        QVERIFY(local::findLlamaServer(f.data).error().contains("reins-cli download llama.cpp"));

        f.alterEntry = [](QJsonObject & /*asset*/) {};
        QCOMPARE(f.getServer(), "");
        QVERIFY(QFile::exists(f.path("ran")));
    }

    void saysWhyAReleaseDoesNotRun()
    {
        Fixture f;
        f.uninstallServer();
        f.publishRelease("#!/bin/sh\necho 'libgomp.so.1: cannot open shared object file' >&2\nexit 127\n");
        QVERIFY(f.getServer().contains("libgomp.so.1"));
        QCOMPARE(f.server(), "");
    }
};

REINS_TEST(LocalInstallTest)

} // namespace reins::test

#include "LocalInstallTest.moc"
