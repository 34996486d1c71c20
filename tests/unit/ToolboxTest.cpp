#include "strategies/tools/Toolbox.h"
#include "support/TestRegistry.h"

#include <QRegularExpression>
#include <QTest>

namespace reins::test {

class ToolboxTest : public QObject
{
    Q_OBJECT

private slots:
    void mapsRefusedNamesBothWays()
    {
        const QString longName(100, 'x');
        const QStringList names{"git__log.show", "a.b", "a_b", "a/b", longName + '1', longName + '2'};
        QList<CommandSpec> commands;
        for (const QString &name : names)
            commands.append({.name = name});
        const tools::Toolbox toolbox(commands);
        for (const QString &name : names) {
            const QString sent = toolbox.spelling(name);
            QVERIFY2(sent.contains(QRegularExpression("^[A-Za-z0-9_-]{1,64}$")), qPrintable(sent));
            QCOMPARE(toolbox.find(sent)->name, name);
        }
        QCOMPARE(toolbox.spelling("git__log.show"), "git__log_show");
        QCOMPARE(toolbox.spelling("functions.a_b"), "a_b");
        QVERIFY(!toolbox.find("no.such"));
        QCOMPARE(toolbox.spelling("no.such"), "no_such");
    }
};

REINS_TEST(ToolboxTest)

} // namespace reins::test

#include "ToolboxTest.moc"
