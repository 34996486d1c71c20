#include "archive/ImportedFiles.h"
#include "archive/RunFile.h"
#include "chat/LenientJson.h"
#include "strategies/graph/PlanText.h"
#include "strategies/react/Reply.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "util/Json.h"
#include "web/Documents.h"

#include <QFile>
#include <QTest>

namespace reins::test {

/// The limits of docs/durability.md that the tests of their own parsers do not reach.
class LimitsTest : public QObject
{
    Q_OBJECT

    template <typename T>
    static QString refusalIn(const Result<T> &result)
    {
        return result ? QString("It was taken.") : result.error();
    }

    static QByteArray nestedLists(int depth) { return QByteArray(depth, '[') + QByteArray(depth, ']'); }

    static QString refusalOfExport(const QByteArray &json)
    {
        const QTemporaryDir folder;
        makeFile(folder.filePath("run.json"), json);
        return refusalIn(readRunFile(folder.filePath("run.json")));
    }

    static QString refusalOfFiles(int count, const QByteArray &content)
    {
        ExportBundle bundle{.run = {.events = {StoredEvent{.seq = 1}}}, .blobs = {{"hash", content}}};
        for (int file = 0; file < count; ++file)
            bundle.run.changes.append({1, QString::number(file), {FileState::Kind::File, 0644, "hash"}});
        return refusalIn(confineFiles(bundle));
    }

private slots:
    void refusesAResponseAndResumes_data()
    {
        QTest::addColumn<QByteArray>("calls");
        QTest::addColumn<QString>("cause");
        const QByteArray call =
            "{\"id\": \"a\", \"function\": {\"name\": \"list_files\", \"arguments\": \"{}\"}";
        // Qt reads this, but not once the journal has wrapped it.
        QTest::newRow("deep") << QByteArray(call + ", \"extra\": " + nestedLists(1017) + '}')
                              << "nested more than 64 deep";
        QTest::newRow("many calls") << QByteArrayList(1001, call + '}').join(',')
                                    << "more than 1000 tool calls";
    }

    void refusesAResponseAndResumes()
    {
        QFETCH(const QByteArray, calls);
        QFETCH(const QString, cause);
        EngineRig rig;
        rig.options.strategy = "tools";
        rig.model.setFallback([calls](const HttpRequest &) {
            return HttpResponse{
                .chunks = {"{\"choices\": [{\"message\": {\"tool_calls\": [" + calls + "]}}]}"},
                .headers = {{"retry-after-ms", "1"}}};
        });
        VERIFY_SAYS(rig.runToEnd().value("reason").toString(), cause);
        rig.restart();
        rig.model.say("Done.");
        QCOMPARE(rig.runToEnd().value("answer"), "Done.");
    }

    void refusesLongReactText()
    {
        VERIFY_SAYS(refusalIn(react::readMove({.text = QString(longestJsonReply + 1, 'a')}, {})),
                    "over 8000000 characters");
    }

    void refusesATypedPlan()
    {
        const auto nested = [](int depth) {
            return QString::fromLatin1("{\"nodes\":" + nestedLists(depth) + '}');
        };
        QVERIFY(graph::readPlanJson(nested(63)));
        VERIFY_SAYS(refusalIn(graph::readPlanJson(nested(64))), "nested more than 64 deep");
        VERIFY_SAYS(refusalIn(graph::readPlanJson(QString(longestJsonReply + 1, ' '))), "is longer than 8");
    }

    void refusesALargePdf()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("large.pdf");
        makeFile(path, "%PDF-");
        QVERIFY(QFile::resize(path, (40 * mebibyte) + 1));
        VERIFY_SAYS(refusalIn(readPdfFile(path, {})), "limit of 40 MiB");
    }

    void refusesAnImportOfManyValues()
    {
        VERIFY_SAYS(refusalOfExport('[' + QByteArray("0,").repeated(10'000'000) + "0]"), " values.");
    }

    void refusesAnImportOfManyMessages()
    {
        QJsonArray messages;
        while (messages.size() < 5000)
            messages.append(QJsonObject());
        ExportBundle bundle;
        bundle.run.events = {
            {.seq = 1, .type = EventType::Run},
            {.seq = 2, .type = EventType::Request, .detail = QJsonObject{{"messages", messages}}}};
        const QJsonObject borrowing{{"messages", QJsonArray()}, {"parent", 2}, {"shared", messages.size()}};
        for (qint64 seq = 3; seq <= 2002; ++seq)
            bundle.run.events.append({.seq = seq, .type = EventType::Request, .detail = borrowing});
        VERIFY_SAYS(refusalOfExport(writeRunFile(bundle).value()), "messages in all");
    }

    void refusesAnImportOfALargeWorkspace()
    {
        const QByteArray content(mebibyte, 'x');
        QCOMPARE(refusalOfFiles(1024, content), "It was taken.");
        VERIFY_SAYS(refusalOfFiles(1025, content), "more than 1 GiB");
        VERIFY_SAYS(refusalOfFiles(200'001, {}), "more than 1 GiB, or more than 200");
    }
};

REINS_TEST(LimitsTest)

} // namespace reins::test

#include "LimitsTest.moc"
