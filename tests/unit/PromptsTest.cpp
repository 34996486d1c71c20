#include "prompts/Prompts.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QTemporaryDir>
#include <QTest>

namespace reins::test {

class PromptsTest : public QObject
{
    Q_OBJECT

private slots:
    void neverExpandsAValue()
    {
        const QString text =
            Prompts().render("autogpt/identity", {{"name", "{{role}}"}, {"role", "a {{name}}"}});
        QVERIFY2(text.startsWith("You are {{role}}. Your role: a {{name}}"), qPrintable(text));
    }

    void prefersTheUsersTemplate()
    {
        const QTemporaryDir folder;
        makeFile(folder.filePath("autogpt/identity.txt"), "\xEF\xBB\xBFHello,\r\n{{ name }}.\r\n");
        QCOMPARE(Prompts(folder.path()).render("autogpt/identity", {{"name", "Scout"}}), "Hello,\nScout.");
    }
};

REINS_TEST(PromptsTest)

} // namespace reins::test

#include "PromptsTest.moc"
