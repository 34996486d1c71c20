#include "prompts/TemplateFolder.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class TemplateFolderTest : public QObject
{
    Q_OBJECT

private slots:
    void namesAnUnknownPlaceholder_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("says");
        QTest::newRow("misspelt") << "autogpt/goals" << "{{goal}}"
                                  << "{{goal}}. This template takes {{goals}}.";
        QTest::newRow("wrong case") << "autogpt/goals" << "{{ Goals }}" << "{{Goals}}";
        QTest::newRow("two words") << "autogpt/goals" << "{{goals}} {{my goals}}" << "{{my goals}}";
        QTest::newRow("takes none") << "autogpt/next" << "{{goals}}" << "takes none";
    }

    void namesAnUnknownPlaceholder()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, text);
        QFETCH(const QString, says);
        EngineRig rig;
        const TemplateFolder folder(rig.dataFolder());
        const Result<> saved = folder.save(name, text);
        QVERIFY(!saved);
        QVERIFY2(saved.error().contains(says), qPrintable(saved.error()));
        QVERIFY(!folder.isChanged(name));

        makeFile(folder.path() + '/' + name + ".txt", text.toUtf8());
        const QString refusal = rig.start();
        QVERIFY2(refusal.contains(says) && refusal.contains(name + ".txt"), qPrintable(refusal));
    }

    void makesANewDataFolderPrivate()
    {
        const QTemporaryDir home;
        QVERIFY(TemplateFolder(home.filePath("data")).save("autogpt/next", "Go on."));
        const QFile::Permissions open =
            QFile::ReadGroup | QFile::ExeGroup | QFile::ReadOther | QFile::ExeOther;
        QVERIFY(!QFile::permissions(home.filePath("data")).testAnyFlags(open));
    }

    void aRunUsesWhatWasSavedUntilItIsReset()
    {
        EngineRig rig;
        const TemplateFolder folder(rig.dataFolder());
        QVERIFY(folder.save("autogpt/goals", "Your quest: {{ goals }} {\"a\": {\"b\": 1}}"));
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QVERIFY(rig.prompt(0).contains("Your quest: 1."));

        QVERIFY(folder.save("autogpt/goals", TemplateFolder::shipped("autogpt/goals")));
        QVERIFY(!folder.isChanged("autogpt/goals"));
    }
};

REINS_TEST(TemplateFolderTest)

} // namespace reins::test

#include "TemplateFolderTest.moc"
