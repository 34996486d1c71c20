#include "ui/mcp/McpPage.h"

#include "ui/common/Banner.h"
#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"
#include "ui/mcp/ProbeView.h"
#include "ui/mcp/ServerForm.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace reins {

static QString adviceOnKeys(const QStringList &variables)
{
    return variables.isEmpty()
               ? QString()
               : McpPage::tr("This page saves no keys. Set %1 in the environment that it starts in.")
                     .arg(variables.join(", "));
}

/// Those that the user put in the file by other means are theirs to keep.
static Result<> checkNoNewKey(const mcp::ServerConfig &edited, const mcp::ServerConfig &saved)
{
    mcp::ServerConfig replaced = edited;
    const QMap<QString, QString> variables = mcp::replaceKeysWithVariables(replaced);
    for (const auto &[name, variable] : variables.asKeyValueRange()) {
        if (edited.env.value(name) != saved.env.value(name)
            || edited.headers.value(name) != saved.headers.value(name)) {
            return failure(McpPage::tr("Write ${%1} in place of the key in %2.").arg(variable, name) + ' '
                           + adviceOnKeys({variable}));
        }
    }
    return {};
}

static Result<> addUnlessTaken(mcp::ServerConfigs &servers, const mcp::ServerConfig &server)
{
    if (const qsizetype twin = mcp::indexOfNamesake(servers, server); twin >= 0)
        return failure(McpPage::tr("There is a server named “%1” already.").arg(servers.at(twin).name));
    servers.append(server);
    return {};
}

McpPage::McpPage(QString dataFolder)
    : SettingsPage("mcpPage", tr("MCP Servers"), "fork")
    , m_dataFolder(std::move(dataFolder))
    , m_list(new QListWidget)
    , m_form(new ServerForm)
    , m_message(new Banner)
    , m_probeView(new ProbeView)
    , m_remove(makeButton(tr("Remove"), "removeMcpServer"))
    , m_save(makeButton(tr("Save"), "saveMcpServer"))
    , m_revert(makeButton(tr("Revert"), "revertMcpServer"))
    , m_testButton(makeButton(tr("Test"), "testMcpServer"))
{
    auto *layout = new QHBoxLayout(this);
    layout->addWidget(makeListSide());
    layout->addWidget(makeDetailSide(), 1);

    connect(m_probeView, &ProbeView::toolSwitched, this, [this](const QString &tool, bool on) {
        changeServer(m_chosen, [&](mcp::ServerConfig &server) { server.switchTool(tool, on); });
    });
    connect(m_probeView, &ProbeView::classChosen, this,
            [this](const QString &tool, CommandClass chosenClass) {
                changeServer(m_chosen,
                             [&](mcp::ServerConfig &server) { server.toolClasses[tool] = chosenClass; });
            });

    const Result<mcp::ServerConfigs> saved = mcp::loadSavedServers(m_dataFolder);
    m_servers = saved.value_or(mcp::ServerConfigs());
    choose(m_servers.value(0).name);
    if (!saved)
        say(Tone::Bad,
            saved.error() + '\n' + tr("No run can start until this file is mended or moved away."));
}

McpPage::~McpPage()
{
    stopTest();
}

QWidget *McpPage::makeListSide()
{
    m_list->setObjectName("mcpServers");
    m_list->setAccessibleName(tr("MCP servers"));
    QPushButton *add = makeButton(tr("Add"), "addMcpServer");
    QPushButton *fromFile = makeButton(tr("Import…"), "importMcpServers");
    QPushButton *paste = makeButton(tr("Paste JSON"), "pasteMcpServers");
    add->setIcon(themedIcon("add"));
    m_remove->setIcon(themedIcon("remove"));
    fromFile->setIcon(themedIcon("folder"));
    fromFile->setToolTip(tr("Add the servers of an mcpServers file"));
    paste->setIcon(themedIcon("copy"));
    paste->setToolTip(tr("Add the servers of the mcpServers text on the clipboard"));

    connect(add, &QPushButton::clicked, this, [this] {
        if (saveForm())
            choose({});
        m_form->setFocus();
    });
    connect(m_remove, &QPushButton::clicked, this, &McpPage::remove);
    connect(fromFile, &QPushButton::clicked, this, &McpPage::chooseFile);
    connect(paste, &QPushButton::clicked, this,
            [this] { addServers(mcp::parseServers(QGuiApplication::clipboard()->text())); });
    connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem *row) {
        const bool off = row->checkState() == Qt::Unchecked;
        changeServer(row->text(), [off](mcp::ServerConfig &server) { server.disabled = off; });
    });
    const auto moveTo = [this](const QString &name) {
        if (name != m_chosen && saveForm())
            choose(name);
        else
            showList();
    };
    // Queued, because saving may change the rows, which the view is still working on.
    connect(m_list, &QListWidget::currentTextChanged, this, moveTo, Qt::QueuedConnection);

    auto *side = new QWidget;
    side->setFixedWidth(fontMetrics().averageCharWidth() * 38);
    auto *layout = new QGridLayout(side);
    layout->setContentsMargins({});
    layout->addWidget(m_list, 0, 0, 1, 2);
    layout->addWidget(makeHint(tr("A run starts each server that is ticked. Servers run outside the sandbox, "
                                  "so add only those that you trust.")),
                      1, 0, 1, 2);
    for (int place = 4; QPushButton * button : {add, m_remove, fromFile, paste}) {
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        layout->addWidget(button, place / 2, place % 2);
        ++place;
    }
    layout->setRowStretch(0, 1);
    return side;
}

QWidget *McpPage::makeDetailSide()
{
    m_message->setObjectName("mcpMessage");
    m_save->setIcon(themedIcon("save"));
    m_revert->setIcon(themedIcon("undo"));
    connect(m_form, &ServerForm::edited, this, &McpPage::showButtons);
    connect(m_save, &QPushButton::clicked, this, &McpPage::saveForm);
    connect(m_revert, &QPushButton::clicked, this, [this] { choose(m_chosen); });
    connect(m_testButton, &QPushButton::clicked, this, &McpPage::test);

    auto *buttons = new QHBoxLayout;
    buttons->addWidget(m_testButton);
    buttons->addStretch();
    buttons->addWidget(m_revert);
    buttons->addWidget(m_save);
    auto *side = new QWidget;
    auto *layout = new QVBoxLayout(side);
    layout->setContentsMargins(8, 0, 0, 0);
    layout->addWidget(m_form);
    layout->addLayout(buttons);
    layout->addWidget(m_message);
    layout->addWidget(m_probeView, 1);
    return side;
}

mcp::ServerConfig McpPage::chosen() const
{
    const auto found = std::ranges::find(m_servers, m_chosen, &mcp::ServerConfig::name);
    return found == m_servers.end() ? mcp::ServerConfig() : *found;
}

void McpPage::choose(const QString &name)
{
    stopTest();
    m_chosen = name;
    m_form->showServer(chosen());
    showList();
    showProbe();
    say(Tone::Muted, {});
}

/// Rows are kept, so that a click which saves the form still lands on its row.
void McpPage::showList()
{
    const QSignalBlocker blocker(m_list);
    while (m_list->count() > m_servers.size())
        delete m_list->takeItem(m_list->count() - 1);
    int current = -1;
    for (int place = 0; const mcp::ServerConfig &server : std::as_const(m_servers)) {
        QListWidgetItem *row = place < m_list->count() ? m_list->item(place) : new QListWidgetItem(m_list);
        row->setText(server.name);
        row->setCheckState(server.disabled ? Qt::Unchecked : Qt::Checked);
        current = server.name == m_chosen ? place : current;
        ++place;
    }
    m_list->setCurrentRow(current, QItemSelectionModel::ClearAndSelect);
}

void McpPage::showProbe()
{
    m_probeView->showProbe(chosen(), m_probes.contains(m_chosen) ? std::optional(m_probes.value(m_chosen))
                                                                 : std::nullopt);
}

void McpPage::showButtons()
{
    m_save->setEnabled(m_form->isEdited());
    m_revert->setEnabled(m_form->isEdited());
    m_remove->setEnabled(!m_chosen.isEmpty());
    m_testButton->setEnabled(m_form->isEdited() || !m_chosen.isEmpty());
    m_testButton->setText(m_test ? tr("Stop") : tr("Test"));
    m_testButton->setIcon(themedIcon(m_test ? QString("stop") : QString("play")));
}

void McpPage::say(Tone tone, const QString &text)
{
    m_message->removeButtons();
    m_message->showMessage(tone, text);
}

bool McpPage::change(const std::function<Result<>(mcp::ServerConfigs &)> &edit)
{
    // Another window may have saved since.
    Result<mcp::ServerConfigs> servers = mcp::loadSavedServers(m_dataFolder);
    Result<> saved = servers ? edit(*servers) : failure(servers.error());
    if (saved)
        saved = mcp::saveServers(m_dataFolder, *servers);
    if (saved)
        m_servers = mcp::loadSavedServers(m_dataFolder).value_or(*servers);
    else
        say(Tone::Bad, saved.error());
    return saved.has_value();
}

bool McpPage::changeServer(const QString &name, const std::function<void(mcp::ServerConfig &)> &edit)
{
    return change([&](mcp::ServerConfigs &servers) {
        if (const auto found = std::ranges::find(servers, name, &mcp::ServerConfig::name);
            found != servers.end())
            edit(*found);
        return Result<>();
    });
}

bool McpPage::saveForm()
{
    if (!m_form->isEdited())
        return true;
    const Result<mcp::ServerConfig> edited = m_form->appliedTo(chosen());
    const bool saved = change([&](mcp::ServerConfigs &servers) -> Result<> {
        if (!edited)
            return failure(edited.error() + ' ' + tr("Mend that, or press Revert."));
        if (Result<> checked = checkNoNewKey(*edited, chosen()); !checked)
            return checked;
        servers.removeIf([this](const mcp::ServerConfig &server) { return server.name == m_chosen; });
        return addUnlessTaken(servers, *edited);
    });
    if (saved) {
        m_probes.remove(m_chosen);
        choose(edited->name);
    }
    return saved;
}

void McpPage::chooseFile()
{
    QFileDialog *chooser = askForFile(this, tr("Import MCP Servers"),
                                      tr("JSON files (*.json *.jsonc);;All files (*)"), QDir::homePath());
    chooser->setFilter(chooser->filter() | QDir::Hidden);
    connect(chooser, &QFileDialog::fileSelected, this,
            [this](const QString &file) { addServers(mcp::readServerFile(file)); });
}

void McpPage::addServers(const Result<mcp::ServerConfigs> &found)
{
    if (!found || found->isEmpty()) {
        say(Tone::Bad, tr("Nothing was added. %1").arg(found ? tr("It names no server.") : found.error()));
        return;
    }
    QStringList added;
    QStringList remarks;
    const auto addAll = [&](mcp::ServerConfigs &servers) {
        for (mcp::ServerConfig server : *found) {
            const QStringList variables = mcp::replaceKeysWithVariables(server).values();
            const Result<> taken = addUnlessTaken(servers, mcp::asImported(server));
            if (taken)
                added.append(server.name);
            remarks.append(taken ? adviceOnKeys(variables)
                                 : QString(taken.error() + ' ' + tr("It was left as it is.")));
        }
        return Result<>();
    };
    if (!saveForm() || !change(addAll))
        return;
    remarks.removeAll(QString());
    const Tone tone = remarks.isEmpty() ? Tone::Good : Tone::Warning;
    if (!added.isEmpty())
        remarks.prepend(tr("Added %1.").arg(added.join(", ")));
    choose(added.value(0, m_chosen));
    say(tone, remarks.mid(0, 5).join('\n'));
}

void McpPage::remove()
{
    const mcp::ServerConfig removed = chosen();
    const bool saved = change([&removed](mcp::ServerConfigs &servers) {
        servers.removeIf([&removed](const mcp::ServerConfig &server) { return server.name == removed.name; });
        return Result<>();
    });
    if (!saved)
        return;
    m_probes.remove(removed.name);
    choose(m_servers.value(0).name);
    say(Tone::Accent, tr("Removed %1.").arg(removed.name));
    connect(m_message->addButton(tr("Undo"), "undoMcpRemoval"), &QPushButton::clicked, this, [this, removed] {
        if (saveForm() && change([&removed](auto &servers) { return addUnlessTaken(servers, removed); }))
            choose(removed.name);
    });
}

void McpPage::test()
{
    if (m_test) {
        m_test->request_stop();
        return;
    }
    if (!saveForm())
        return;
    const std::stop_source source = m_test.emplace();
    showButtons();
    say(Tone::Accent, tr("Connecting…"));
    onReady(mcp::probeServer(chosen(), source.get_token()), this, [this, source](const mcp::Probe &probe) {
        if (m_test != source)
            return;
        m_test.reset();
        m_probes.insert(m_chosen, probe);
        showProbe();
        showButtons();
        if (probe.tools)
            say(Tone::Good, tr("It answers: %1. Tools: %2.").arg(probe.identity).arg(probe.tools->size()));
        else // The rest quotes the log, which has a tab of its own.
            say(Tone::Bad, probe.tools.error().section('\n', 0, 0));
    });
}

void McpPage::stopTest()
{
    if (m_test)
        m_test->request_stop();
    m_test.reset();
}

} // namespace reins
