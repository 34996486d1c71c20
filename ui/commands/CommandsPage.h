#pragma once

#include "commands/custom/CustomCommands.h"
#include "ui/settings/SettingsPage.h"

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace reins {

class Banner;
class CustomCommandPanel;

/// The Commands page: every command with its class and a switch, and the tools to make one's own. Switches
/// and grants are saved at once.
class CommandsPage : public SettingsPage
{
    Q_OBJECT

public:
    /// The setup's workspace is not used. Its commands file, if any, is listed too.
    explicit CommandsPage(CommandSetup setup);

    bool confirmClose() override;

private:
    struct Listing
    {
        QList<Command> builtIn;
        CustomCommands custom;
        Result<CommandChoices> choices;
    };

    static Listing readListing(const CommandSetup &setup);

    QWidget *makeListSide();
    QWidget *makeDetailSide();
    QLayout *makeButtons();

    /// Then chooses the named command, or else the one that was chosen.
    void reload(const QString &name = {}, const std::function<void()> &then = {});
    void showListing(const QString &name);
    QTreeWidgetItem *addRow(const QString &name, CommandClass commandClass, const QString &file = {});
    void showChosen();
    [[nodiscard]] const CustomCommand *chosenCustom() const;
    [[nodiscard]] CommandClass classOf(const CustomCommand &command) const;

    void changeChoices(const std::function<void(CommandChoices &)> &change);
    void setGrant(const CommandGrant &grant);
    void create();
    void askToDelete();
    void deleteCommands(const QString &file);
    void testChosen();

    CommandSetup m_setup;
    Listing m_listing;
    QList<CommandSpec> m_specs;
    int m_reloads = 0;
    QTreeWidget *m_list;
    QLineEdit *m_newName;
    Banner *m_nameProblem;
    QLabel *m_heading;
    QPushButton *m_delete;
    QLabel *m_about;
    CustomCommandPanel *m_custom;
    Banner *m_problem;
};

} // namespace reins
