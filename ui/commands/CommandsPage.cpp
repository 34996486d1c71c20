#include "ui/commands/CommandsPage.h"

#include "agent/Arguments.h"
#include "commands/custom/CustomProgram.h"
#include "ui/commands/CustomCommandPanel.h"
#include "ui/common/Banner.h"
#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"
#include "ui/common/Labels.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>

namespace reins {

static constexpr int commandFileRole = Qt::UserRole;

static QString commandClassText(CommandClass commandClass)
{
    return commandClass == CommandClass::Free ? CommandsPage::tr("never held")
                                              : QString(nameOf(commandClass));
}

static QString typedFieldList(const QList<ArgumentSpec> &fields)
{
    QStringList words;
    for (const ArgumentSpec &field : fields)
        words.append(field.name + (field.required ? QString(": ") : QString("?: ")) + typeName(field.type));
    return words.join(", ");
}

static QString aboutCommand(const CommandSpec &spec)
{
    QStringList lines{spec.description};
    if (!spec.arguments.isEmpty())
        lines.append(CommandsPage::tr("Takes %1").arg(typedFieldList(spec.arguments)));
    if (!spec.generates.isEmpty())
        lines.append(CommandsPage::tr("Gives %1").arg(typedFieldList(spec.generates)));
    return lines.join('\n');
}

CommandsPage::CommandsPage(CommandSetup setup)
    : SettingsPage("commandsPage", tr("Commands"), "terminal")
    , m_setup(std::move(setup))
    , m_list(new QTreeWidget)
    , m_newName(new QLineEdit)
    , m_nameProblem(new Banner)
    , m_heading(makeHeading())
    , m_delete(makeButton(tr("Delete…"), "deleteCommand"))
    , m_about(makeHint())
    , m_custom(new CustomCommandPanel)
    , m_problem(new Banner)
{
    m_problem->setObjectName("commandProblem");
    auto *sides = new QSplitter;
    sides->addWidget(makeListSide());
    sides->addWidget(makeDetailSide());
    sides->setChildrenCollapsible(false);
    sides->setStretchFactor(1, 1);
    sides->setSizes({290, 600});
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(sides, 1);
    layout->addLayout(makeButtons());

    connect(m_list, &QTreeWidget::currentItemChanged, this, &CommandsPage::showChosen);
    connect(m_list, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem *row) {
        changeChoices([row](CommandChoices &choices) {
            choices.setOff(row->text(0), row->checkState(0) == Qt::Unchecked);
        });
    });
    connect(m_custom, &CustomCommandPanel::grantChanged, this, &CommandsPage::setGrant);
    connect(m_custom, &CustomCommandPanel::testWanted, this,
            [this] { reload({}, [this] { testChosen(); }); });
    reload();
}

bool CommandsPage::confirmClose()
{
    return m_custom->confirmClose();
}

QWidget *CommandsPage::makeListSide()
{
    m_list->setObjectName("commandList");
    m_list->setAccessibleName(tr("Commands"));
    m_list->setHeaderLabels({tr("Command"), tr("Class")});
    m_list->setRootIsDecorated(false);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    m_newName->setObjectName("newCommandName");
    m_newName->setPlaceholderText(tr("Name of a new command"));
    m_newName->setAccessibleName(m_newName->placeholderText());
    QPushButton *add = makeButton(tr("Create"), "createCommand");
    add->setIcon(themedIcon("add"));
    add->setToolTip(tr("Make a custom command: a tool of your own, in Python"));
    m_nameProblem->setObjectName("commandNameProblem");
    connect(m_newName, &QLineEdit::textEdited, m_nameProblem, &Banner::clear);
    connect(add, &QPushButton::clicked, this, &CommandsPage::create);
    connect(m_newName, &QLineEdit::returnPressed, this, &CommandsPage::create);

    auto *creation = new QHBoxLayout;
    creation->addWidget(m_newName, 1);
    creation->addWidget(add);
    auto *side = new QWidget;
    auto *layout = new QVBoxLayout(side);
    layout->setContentsMargins({});
    layout->addWidget(m_list, 1);
    layout->addWidget(makeHint(tr("A command that is not ticked is denied in new runs.")));
    layout->addWidget(m_nameProblem);
    layout->addLayout(creation);
    return side;
}

QWidget *CommandsPage::makeDetailSide()
{
    m_heading->setObjectName("commandName");
    m_about->setObjectName("aboutCommand");
    m_custom->hide();
    m_delete->hide();
    connect(m_delete, &QPushButton::clicked, this, &CommandsPage::askToDelete);

    auto *head = new QGridLayout;
    head->addWidget(m_heading, 0, 0);
    head->addWidget(m_about, 1, 0);
    head->addWidget(m_delete, 0, 1, 2, 1, Qt::AlignTop);
    head->setColumnStretch(0, 1);
    auto *side = new QWidget;
    auto *layout = new QVBoxLayout(side);
    layout->setContentsMargins(8, 0, 0, 0);
    layout->addLayout(head);
    layout->addWidget(m_problem);
    layout->addWidget(m_custom, 1);
    layout->addStretch();
    return side;
}

QLayout *CommandsPage::makeButtons()
{
    QPushButton *again = makeButton(tr("Reload"), "reloadCommands");
    again->setIcon(themedIcon("refresh"));
    again->setToolTip(tr("Save your edits, and read the commands' files again"));
    QPushButton *other = makeButton(tr("Open a commands file…"), "openCommandsFile");
    other->setToolTip(
        tr("Open a file that you pass with --commands, to test its commands and give them access"));
    connect(again, &QPushButton::clicked, this, [this] { reload(); });
    connect(other, &QPushButton::clicked, this, [this] {
        const QFileDialog *chooser = askForFile(this, tr("Open a Commands File"), tr("JSON files (*.json)"));
        connect(chooser, &QFileDialog::fileSelected, this, [this](const QString &file) {
            m_setup.options.commandsFile = file;
            reload();
        });
    });
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(again);
    buttons->addWidget(other);
    buttons->addStretch();
    return buttons;
}

CommandsPage::Listing CommandsPage::readListing(const CommandSetup &setup)
{
    const QList<Command> builtIn = makeCommands(setup);
    return {builtIn, CustomCommands::read(setup.dataFolder, setup.options.commandsFile, specsOf(builtIn)),
            CommandChoices::load(setup.dataFolder)};
}

void CommandsPage::reload(const QString &name, const std::function<void()> &then)
{
    m_custom->saveEdits();
    onReady(inWorker(std::bind_front(readListing, m_setup)), this,
            [this, name, then, turn = ++m_reloads](const Listing &listing) {
                if (turn != m_reloads)
                    return;
                m_listing = listing;
                showListing(name);
                if (then)
                    then();
            });
}

void CommandsPage::showListing(const QString &name)
{
    const QTreeWidgetItem *before = m_list->currentItem();
    const QString wanted = name.isEmpty() && before ? before->text(0) : name;
    const QString file = before ? before->data(0, commandFileRole).toString() : QString();
    const QSignalBlocker blocker(m_list);
    m_list->clear();
    m_specs = specsOf(m_listing.builtIn);
    for (const CustomCommands::Fault &fault : std::as_const(m_listing.custom.faults)) {
        auto *row = new QTreeWidgetItem(m_list, {fault.file.section('/', -2), tr("mistake")});
        row->setIcon(0, themedIcon("error", Tone::Bad));
        row->setData(0, commandFileRole, fault.file);
    }
    for (const CustomCommand &command : std::as_const(m_listing.custom.commands)) {
        addRow(command.spec.name, classOf(command), command.file);
        m_specs.append(command.spec);
    }
    for (const Command &command : std::as_const(m_listing.builtIn))
        addRow(command.spec.name, command.commandClass)->setToolTip(0, command.spec.description);

    // A file stays chosen when its command is renamed, broken or mended.
    const QAbstractItemModel *rows = m_list->model();
    QModelIndexList found = rows->match(rows->index(0, 0), Qt::DisplayRole, wanted, 1, Qt::MatchExactly);
    found += rows->match(rows->index(0, 0), commandFileRole, file, 1, Qt::MatchExactly);
    m_list->setCurrentItem(
        m_list->topLevelItem(found.isEmpty() || wanted.isEmpty() ? 0 : found.first().row()));
    showChosen();
}

QTreeWidgetItem *CommandsPage::addRow(const QString &name, CommandClass commandClass, const QString &file)
{
    auto *row = new QTreeWidgetItem(m_list, {name, commandClassText(commandClass)});
    row->setData(0, commandFileRole, file);
    row->setCheckState(0, m_listing.choices && m_listing.choices->isOff(name) ? Qt::Unchecked : Qt::Checked);
    if (!CommandChoices::canSwitchOff(name))
        row->setFlags(row->flags() & ~Qt::ItemIsUserCheckable);
    if (!file.isEmpty())
        row->setIcon(0, themedIcon("edit", Tone::Accent));
    return row;
}

void CommandsPage::showChosen()
{
    const QTreeWidgetItem *row = m_list->currentItem();
    if (!row)
        return;
    const QString file = row->data(0, commandFileRole).toString();
    const CommandSpec *spec = findCommand(m_specs, row->text(0));
    m_heading->setText(row->text(0));
    m_about->setText(spec ? aboutCommand(*spec)
                          : tr("No run can start until this file is mended or moved away."));
    if (!CommandChoices::canSwitchOff(row->text(0)))
        m_about->setText(m_about->text() + '\n' + tr("Runs need it, so it cannot be switched off."));

    QString problem = m_listing.choices ? QString() : m_listing.choices.error();
    if (const auto fault =
            std::ranges::find(std::as_const(m_listing.custom.faults), file, &CustomCommands::Fault::file);
        fault != m_listing.custom.faults.cend())
        problem = fault->problem;
    m_problem->showMessage(Tone::Bad, problem);
    m_custom->setVisible(!file.isEmpty());
    m_delete->setVisible(isInDataFolder(m_setup.dataFolder, file));
    if (const CustomCommand *command = chosenCustom())
        m_custom->showCommand(*command, m_listing.choices.value_or(CommandChoices()).grantOf(*command));
    else if (!file.isEmpty())
        m_custom->showBrokenFile(file);
}

const CustomCommand *CommandsPage::chosenCustom() const
{
    const QTreeWidgetItem *row = m_list->currentItem();
    const QList<CustomCommand> &commands = m_listing.custom.commands;
    const auto found = std::ranges::find_if(
        commands, [row](const CustomCommand &command) { return row && command.spec.name == row->text(0); });
    return found == commands.end() ? nullptr : &*found;
}

CommandClass CommandsPage::classOf(const CustomCommand &command) const
{
    return CustomProgram(command, m_listing.choices.value_or(CommandChoices()).grantOf(command), m_setup)
        .commandClass();
}

void CommandsPage::changeChoices(const std::function<void(CommandChoices &)> &change)
{
    // Another window may have saved since.
    m_listing.choices = CommandChoices::load(m_setup.dataFolder);
    if (m_listing.choices)
        change(*m_listing.choices);
    const Result<> saved =
        m_listing.choices ? m_listing.choices->save(m_setup.dataFolder) : failure(m_listing.choices.error());
    if (!saved)
        m_problem->showMessage(Tone::Bad, saved.error());
}

void CommandsPage::setGrant(const CommandGrant &grant)
{
    const CustomCommand *command = chosenCustom();
    if (!command)
        return;
    changeChoices([&](CommandChoices &choices) { choices.setGrant(*command, grant); });
    const QSignalBlocker blocker(m_list);
    m_list->currentItem()->setText(1, commandClassText(classOf(*command)));
}

void CommandsPage::create()
{
    const QString name = m_newName->text().trimmed();
    const auto made = inWorker(std::bind_front(createCustomCommand, m_setup.dataFolder, name, m_specs));
    onReady(made, this, [this, name](const Result<> &created) {
        if (!created) {
            m_nameProblem->showMessage(Tone::Bad, created.error());
            return;
        }
        m_nameProblem->clear();
        m_newName->clear();
        reload(name);
    });
}

void CommandsPage::askToDelete()
{
    const QString file = m_list->currentItem()->data(0, commandFileRole).toString();
    auto *question =
        new QMessageBox(QMessageBox::Warning, tr("Delete a Command"),
                        tr("Delete the folder %1, with every command and file in it? This cannot be undone.")
                            .arg(QFileInfo(file).path()),
                        QMessageBox::Cancel, this);
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton *confirm = question->addButton(tr("Delete"), QMessageBox::DestructiveRole);
    confirm->setObjectName("confirmDeleteCommand");
    question->setDefaultButton(QMessageBox::Cancel);
    connect(confirm, &QPushButton::clicked, this, [this, file] { deleteCommands(file); });
    question->open();
}

void CommandsPage::deleteCommands(const QString &file)
{
    m_custom->closeFiles();
    m_list->setFocus();
    onReady(inWorker(std::bind_front(deleteCustomCommands, m_setup.dataFolder, file)), this,
            [this](const Result<> &deleted) {
                reload({}, [this, deleted] {
                    if (!deleted)
                        m_problem->showMessage(Tone::Bad, deleted.error());
                });
            });
}

void CommandsPage::testChosen()
{
    if (const CustomCommand *command = chosenCustom())
        m_custom->test(*command, m_setup);
}

} // namespace reins
