#include "config/AgentFile.h"
#include "config/SentenceFile.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

namespace reins::test {

class AgentFileTest : public QObject
{
    Q_OBJECT

    [[nodiscard]] QString path() const { return m_folder.filePath("ai_settings.yaml"); }

    QTemporaryDir m_folder;

private slots:
    void loads_data()
    {
        QTest::addColumn<QJsonObject>("sample");
        const QJsonArray samples = QJsonDocument::fromJson(contentOf(":/data/agent-files.json")).array();
        QVERIFY(!samples.isEmpty());
        for (const QJsonValue sample : samples)
            QTest::newRow(qPrintable(sample["id"].toString())) << sample.toObject();
    }

    void loads()
    {
        QFETCH(const QJsonObject, sample);
        QStringEncoder encode(qPrintable(sample["encoding"].toString("UTF-8")),
                              sample["bom"].toBool() ? QStringEncoder::Flag::WriteBom
                                                     : QStringEncoder::Flag::Default);
        makeFile(path(), encode(sample["file"].toString()));
        const Result<AgentFile> file = AgentFile::load(path());
        if (!file) {
            QVERIFY2(sample.contains("says") && file.error().contains(sample["says"].toString()),
                     qPrintable(file.error()));
            QVERIFY(file.error().contains(path()));
            return;
        }
        QJsonObject loaded = file->agent.toJson();
        loaded["budget"] = file->budget;
        QCOMPARE(loaded, sample["expect"].toObject());
    }

    void savedFilesLoadUnchanged()
    {
        const AgentFile saved{
            {"null",
             " two\nlines: \"quoted\" # not a comment\n",
             {"- a: b", "C:\\New\\_x", "\t緑 🍵\u00a0\u2028\x1b", "it's", "~", QString(300, 'x')}},
            0.1};
        QVERIFY(saved.save(path()));
        const Result<AgentFile> loaded = AgentFile::load(path());
        QVERIFY2(loaded, contentOf(path()).constData());
        QCOMPARE(loaded->agent.toJson(), saved.agent.toJson());
        QCOMPARE(loaded->budget, saved.budget);
    }

    void namesWhatItCannotReadOrWrite()
    {
        const auto errorOf = [](const auto &result) { return result ? QString() : result.error(); };
        makeFile(path(), QByteArray(largestSentenceFile + 1, 'a'));
        QVERIFY(errorOf(AgentFile::load(path())).contains("larger than 256 KiB"));
        QVERIFY(errorOf(AgentFile::load(m_folder.path())).contains("is a folder"));
        QVERIFY(errorOf(AgentFile::load(m_folder.filePath("none"))).contains("No such file"));
        const AgentFile file{{"Scout", "a guide", {"Go"}}};
        QVERIFY(errorOf(file.save(m_folder.filePath("none/a.yaml"))).contains("cannot be written"));
    }
};

REINS_TEST(AgentFileTest)

} // namespace reins::test

#include "AgentFileTest.moc"
