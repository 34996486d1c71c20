#include "options/OptionTable.h"
#include "config/Settings.h"
#include "support/TestRegistry.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace reins::test {

class OptionTableTest : public QObject
{
    Q_OBJECT

    static QStringList keysOf(const QList<Option> &options)
    {
        QStringList keys;
        for (const Option &option : options)
            keys.append(option.field.key);
        keys.sort();
        return keys;
    }

private slots:
    /// Whoever adds to this list has to think about a file from a stranger.
    void exportsNothingThatLetsAnAgentDoMore()
    {
        QCOMPARE(keysOf(optionsThatTravel(Travel::Export)).join(' '),
                 "agent constraints context_window effort history_cap keep_failed_episodes list_all_commands "
                 "model program rounds strategy task temperature templates tips");
    }

    void savesNoGrantForLaterRuns()
    {
        const QTemporaryDir folder;
        RunOptions options;
        options.approval = {
            .mode = ApprovalMode::All, .allow = {"execute_shell"}, .allowHosts = {"a.example"}};
        options.sandbox = {.enabled = false, .network = true, .folders = {"/srv"}, .variables = {"TOKEN"}};
        saveDefaults(folder.path(), options);
        const RunOptions loaded = loadDefaults(folder.path());
        QVERIFY(loaded.sandbox == SandboxPolicy());
        QVERIFY(loaded.approval == ApprovalRules{.allowHosts = {"a.example"}});
    }

    void keepsTheUsualValueForOneOfAnotherTypeOrBelowItsRange()
    {
        const QJsonObject json{{"max_steps", 0},          {"history_cap", -5},
                               {"approve", "everything"}, {"temperature", "hot"},
                               {"allow", QJsonArray{1}},  {"sandbox", QJsonObject{{"enabled", "no"}}}};
        QVERIFY(RunOptions::fromJson(json) == RunOptions());
    }
};

REINS_TEST(OptionTableTest)

} // namespace reins::test

#include "OptionTableTest.moc"
