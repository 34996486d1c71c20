#include "ui/wizard/SandboxForm.h"

#include "sandbox/HostRule.h"
#include "ui/common/Banner.h"
#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>

#include <limits>

namespace reins {

/// `usual` stands for 0.
static QSpinBox *makeLimitBox(const QString &suffix, const QString &usual)
{
    auto *box = new QSpinBox;
    box->setRange(usual.isEmpty() ? 1 : 0, 100'000'000);
    box->setSuffix(suffix);
    box->setSpecialValueText(usual);
    return box;
}

SandboxForm::SandboxForm(QWidget *parent)
    : OptionsForm(parent)
    , m_network(new QCheckBox(tr("Let code use the whole network")))
    , m_folders(new QListWidget)
    , m_variables(new QLineEdit)
    , m_hosts(new QLineEdit)
    , m_timeout(new QSpinBox)
    , m_memory(makeLimitBox(tr(" MiB"), tr("half of the computer's")))
    , m_processes(makeLimitBox({}, tr("the usual number")))
    , m_diskReserve(makeLimitBox(tr(" MiB free"), {}))
    , m_noSandbox(new QCheckBox(tr("Run code without the sandbox")))
{
    m_network->setObjectName("sandboxNetwork");
    m_noSandbox->setObjectName("noSandbox");
    m_variables->setPlaceholderText(tr("Names, such as LANG, DATABASE_URL"));
    m_variables->setToolTip(tr("Environment variables that code may read. Their values are never stored."));
    m_timeout->setRange(1, std::numeric_limits<int>::max() / 1000);
    m_timeout->setSuffix(tr(" seconds"));
    auto *warning = new Banner;
    warning->setObjectName("sandboxWarning");

    auto *form = new QFormLayout;
    m_hosts->setPlaceholderText(tr("Such as pypi.org, files.pythonhosted.org, localhost:5432"));
    addField(form, tr("Hosts:"), m_hosts, "grantedHosts");
    form->addRow(tr("Folders:"), makeFolderList());
    form->addRow(makeHint(tr("Code can read these folders, and change the ticked ones.")));
    addField(form, tr("Variables:"), m_variables, "grantedVariables");
    addField(form, tr("Time limit:"), m_timeout, "commandTimeout");
    addField(form, tr("Memory:"), m_memory, "memoryLimit");
    addField(form, tr("Processes:"), m_processes, "processLimit");
    addField(form, tr("Disk reserve:"), m_diskReserve, "diskReserve");
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_network);
    layout->addWidget(makeHint(
        tr("It can then reach local addresses too: services on this computer and on your network.")));

    layout->addLayout(form);

    layout->addWidget(m_noSandbox);
    layout->addWidget(warning);
    layout->addStretch();

    connect(m_hosts, &QLineEdit::textChanged, this, &SandboxForm::changed);
    connect(m_variables, &QLineEdit::textChanged, this, &SandboxForm::changed);
    connect(m_noSandbox, &QCheckBox::toggled, this, [warning](bool off) {
        if (off)
            warning->showMessage(Tone::Warning, tr("Code can then reach the network and all your files."));
        else
            warning->clear();
    });
}

QLayout *SandboxForm::makeFolderList()
{
    m_folders->setObjectName("grantedFolders");
    m_folders->setAccessibleName(tr("Folders that code may reach"));
    m_folders->setTextElideMode(Qt::ElideMiddle);
    m_folders->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_folders->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_folders->setFixedHeight(fontMetrics().lineSpacing() * 4);
    QPushButton *add = makeButton(tr("Add…"), "addFolder");
    QPushButton *remove = makeButton(tr("Remove"), "removeFolder");
    remove->setEnabled(false);

    auto *buttons = new QVBoxLayout;
    buttons->addWidget(add);
    buttons->addWidget(remove);
    buttons->addStretch();
    auto *layout = new QHBoxLayout;
    layout->addWidget(m_folders, 1);
    layout->addLayout(buttons);

    connect(add, &QPushButton::clicked, this, [this] {
        connect(askForFolder(this, tr("Let Code Reach a Folder")), &QFileDialog::fileSelected, this,
                [this](const QString &folder) {
                    if (m_folders->findItems(folder, Qt::MatchExactly).isEmpty())
                        addFolder(folder, true);
                });
    });
    connect(remove, &QPushButton::clicked, this, [this] {
        delete m_folders->currentItem();
        emit changed();
    });
    connect(m_folders, &QListWidget::currentRowChanged, remove,
            [remove](int row) { remove->setEnabled(row >= 0); });
    return layout;
}

void SandboxForm::setOptions(const RunOptions &options, const Secrets & /*secrets*/)
{
    m_network->setChecked(options.sandbox.network);
    m_folders->clear();
    for (const QString &folder : options.sandbox.folders)
        addFolder(folder, true);
    for (const QString &folder : options.sandbox.readOnlyFolders)
        addFolder(folder, false);
    m_hosts->setText(options.sandbox.hosts.join(", "));
    m_memory->setValue(options.sandbox.memoryLimitMiB);
    m_processes->setValue(options.sandbox.processLimit);
    m_diskReserve->setValue(options.sandbox.diskReserveMiB);
    m_variables->setText(options.sandbox.variables.join(", "));
    m_timeout->setValue(options.sandbox.timeoutSeconds);
    m_noSandbox->setChecked(!options.sandbox.enabled);
}

void SandboxForm::applyTo(RunOptions &options) const
{
    options.sandbox.network = m_network->isChecked();
    options.sandbox.folders = folders(true);
    options.sandbox.readOnlyFolders = folders(false);
    options.sandbox.hosts = hosts();
    options.sandbox.memoryLimitMiB = m_memory->value();
    options.sandbox.processLimit = m_processes->value();
    options.sandbox.diskReserveMiB = m_diskReserve->value();
    options.sandbox.variables = variables();
    options.sandbox.timeoutSeconds = m_timeout->value();
    options.sandbox.enabled = !m_noSandbox->isChecked();
}

QString SandboxForm::problem() const
{
    for (const QString &host : hosts()) {
        if (const Result<HostRule> rule = HostRule::parse(host); !rule)
            return rule.error();
    }
    for (const QString &folder : folders(true) + folders(false)) {
        if (!QFileInfo(folder).isDir())
            return tr("The folder %1 does not exist. Remove it from the folders that code may reach.")
                .arg(folder);
    }
    if (m_variables->text().contains('='))
        return tr(
            "Give only the names of variables. Their values come from the environment that Reins runs in.");
    return {};
}

void SandboxForm::addFolder(const QString &folder, bool writable)
{
    auto *item = new QListWidgetItem(folder, m_folders);
    item->setCheckState(writable ? Qt::Checked : Qt::Unchecked);
}

QStringList SandboxForm::folders(bool writable) const
{
    QStringList folders;
    for (int row = 0; row < m_folders->count(); ++row) {
        if (const QListWidgetItem *item = m_folders->item(row);
            (item->checkState() == Qt::Checked) == writable)
            folders.append(item->text());
    }
    return folders;
}

QStringList SandboxForm::hosts() const
{
    static const QRegularExpression separators("[\\s,;]+");
    QStringList hosts = m_hosts->text().split(separators, Qt::SkipEmptyParts);
    for (QString &host : hosts) {
        if (const Result<HostRule> rule = HostRule::parse(host))
            host = rule->toText();
    }
    return hosts;
}

QStringList SandboxForm::variables() const
{
    static const QRegularExpression separators("[\\s,;$]+");
    return m_variables->text().split(separators, Qt::SkipEmptyParts);
}

} // namespace reins
