#include "ui/wizard/SandboxForm.h"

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

SandboxForm::SandboxForm(QWidget *parent)
    : OptionsForm(parent)
    , m_network(new QCheckBox(tr("Let code use the network")))
    , m_folders(new QListWidget)
    , m_variables(new QLineEdit)
    , m_timeout(new QSpinBox)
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
    form->addRow(tr("Folders:"), makeFolderList());
    form->addRow(QString(), makeHint(tr("Code can read and change all that is in them.")));
    addField(form, tr("Variables:"), m_variables, "grantedVariables");
    addField(form, tr("Time limit:"), m_timeout, "commandTimeout");
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_network);
    layout->addWidget(makeHint(
        tr("It can then reach local addresses too: services on this computer and on your network.")));
    layout->addSpacing(6);
    layout->addLayout(form);
    layout->addSpacing(6);
    layout->addWidget(m_noSandbox);
    layout->addWidget(warning);
    layout->addStretch();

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
                    if (!folders().contains(folder))
                        m_folders->addItem(folder);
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
    m_folders->addItems(options.sandbox.folders);
    m_variables->setText(options.sandbox.variables.join(", "));
    m_timeout->setValue(options.sandbox.timeoutSeconds);
    m_noSandbox->setChecked(!options.sandbox.enabled);
}

void SandboxForm::applyTo(RunOptions &options) const
{
    options.sandbox.network = m_network->isChecked();
    options.sandbox.folders = folders();
    options.sandbox.variables = variables();
    options.sandbox.timeoutSeconds = m_timeout->value();
    options.sandbox.enabled = !m_noSandbox->isChecked();
}

QString SandboxForm::problem() const
{
    for (const QString &folder : folders()) {
        if (!QFileInfo(folder).isDir())
            return tr("The folder %1 does not exist. Remove it from the folders that code may reach.")
                .arg(folder);
    }
    if (m_variables->text().contains('='))
        return tr(
            "Give only the names of variables. Their values come from the environment that Reins runs in.");
    return {};
}

QStringList SandboxForm::folders() const
{
    QStringList folders;
    for (int row = 0; row < m_folders->count(); ++row)
        folders.append(m_folders->item(row)->text());
    return folders;
}

QStringList SandboxForm::variables() const
{
    static const QRegularExpression separators("[\\s,;$]+");
    return m_variables->text().split(separators, Qt::SkipEmptyParts);
}

} // namespace reins
