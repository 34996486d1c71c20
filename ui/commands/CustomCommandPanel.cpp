#include "ui/commands/CustomCommandPanel.h"

#include "ui/commands/ArgumentsForm.h"
#include "ui/common/FormParts.h"
#include "ui/common/Theme.h"
#include "ui/editor/CodeEditor.h"
#include "ui/workspace/FileTabs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QShortcut>

namespace reins {

CustomCommandPanel::CustomCommandPanel(QWidget *parent)
    : QWidget(parent)
    , m_files(new QComboBox)
    , m_tabs(new FileTabs)
    , m_tools(new QWidget)
    , m_network(new QCheckBox(tr("The network, local addresses included")))
    , m_secrets(new QLineEdit)
    , m_grantHint(makeHint())
    , m_sample(new ArgumentsForm)
    , m_result(new CodeEditor)
    , m_test(makeButton(tr("Save and test"), "testCommand"))
    , m_stop(makeButton(tr("Stop"), "stopTest"))
{
    m_files->setObjectName("commandFiles");
    m_files->setAccessibleName(tr("File"));
    m_files->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_files->setMinimumContentsLength(12);
    auto *chooser = new QHBoxLayout;
    chooser->addWidget(m_files);
    chooser->addWidget(makeHint(tr("commands.json says what it does, takes and gives.")), 1,
                       Qt::AlignVCenter);
    connect(m_files, &QComboBox::activated, this, &CustomCommandPanel::openChosenFile);
    connect(new QShortcut(QKeySequence::Save, this), &QShortcut::activated, m_tabs, &FileTabs::saveCurrent);

    auto *tools = new QVBoxLayout(m_tools);
    tools->setContentsMargins({});
    tools->addLayout(makeGrantForm());
    tools->addLayout(makeTestArea());
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(chooser);
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_tools);
    setTesting(false);
}

CustomCommandPanel::~CustomCommandPanel()
{
    m_testStop.request_stop();
}

QLayout *CustomCommandPanel::makeGrantForm()
{
    auto *form = new QFormLayout;
    m_network->setObjectName("grantNetwork");
    m_grantHint->setObjectName("grantHint");
    form->addRow(tr("Grant:"), m_network);
    addField(form, tr("Secrets:"), m_secrets, "grantSecrets");
    form->addRow(m_grantHint);
    m_grantHint->hide();
    m_secrets->setPlaceholderText(
        tr("Names of environment variables, such as WEATHER_KEY; never their values"));
    connect(m_network, &QCheckBox::clicked, this, &CustomCommandPanel::reportGrant);
    connect(m_secrets, &QLineEdit::editingFinished, this, &CustomCommandPanel::reportGrant);
    return form;
}

QLayout *CustomCommandPanel::makeTestArea()
{
    m_sample->setObjectName("sampleArguments");
    m_sample->setAccessibleName(tr("Sample arguments"));

    m_result->setObjectName("testResult");
    m_result->setAccessibleName(tr("Result"));
    m_result->setReadOnly(true);
    m_result->setWrapping(true);
    for (QWidget *side : QWidgetList{m_sample, m_result})
        side->setFixedHeight(fontMetrics().height() * 6);
    m_test->setIcon(themedIcon("play"));
    m_stop->setIcon(themedIcon("stop"));
    connect(m_test, &QPushButton::clicked, this, &CustomCommandPanel::testWanted);
    connect(m_stop, &QPushButton::clicked, this, [this] {
        stopTest();
        m_result->setText(tr("Stopped."));
    });

    auto *buttons = new QHBoxLayout;
    buttons->addWidget(m_test);
    buttons->addWidget(m_stop);
    buttons->addWidget(makeHint(tr("A test runs in the sandbox with these grants, in an empty workspace.")),
                       1);
    auto *grid = new QGridLayout;
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    grid->addWidget(new QLabel(m_sample->accessibleName()), 0, 0);
    grid->addWidget(new QLabel(m_result->accessibleName()), 0, 1);
    grid->addWidget(m_sample, 1, 0);
    grid->addWidget(m_result, 1, 1);
    grid->addLayout(buttons, 2, 0, 1, 2);
    return grid;
}

void CustomCommandPanel::showCommand(const CustomCommand &command, const CommandGrant &grant)
{
    const bool another = std::exchange(m_name, command.spec.name) != command.spec.name;
    m_sample->setArguments(command.spec.arguments, !another);
    if (another) {
        stopTest();
        m_result->setText({});
    }
    showFiles(command.file, command.run);
    m_network->setChecked(grant.network);
    m_secrets->setText(grant.secrets.join(", "));
    m_grantHint->hide();
    m_tools->show();
}

void CustomCommandPanel::showBrokenFile(const QString &file)
{
    stopTest();
    m_file.clear();
    showFiles(file, {});
    m_tools->hide();
}

void CustomCommandPanel::showFiles(const QString &file, const QStringList &run)
{
    const QFileInfo definition(file);
    QString chosen = std::exchange(m_file, file) == file ? m_files->currentText() : QString();
    const QStringList names = definition.dir().entryList(QDir::Files);
    if (!names.contains(chosen)) {
        const auto program =
            std::ranges::find_if(run, [&names](const QString &word) { return names.contains(word); });
        chosen = program == run.end() ? definition.fileName() : *program;
    }
    m_files->clear();
    m_files->addItems(names);
    m_files->setCurrentText(chosen);
    m_tabs->setFolder(definition.path());
    openChosenFile();
}

void CustomCommandPanel::openChosenFile()
{
    if (m_files->count() > 0)
        m_tabs->open({QFileInfo(m_file).path(), m_files->currentText()});
}

void CustomCommandPanel::reportGrant()
{
    static const QRegularExpression separator(R"([\s,;$]+)");
    static const QRegularExpression variable(R"(\A[A-Za-z_][A-Za-z0-9_]*\z)");
    const QStringList typed = m_secrets->text().split(separator, Qt::SkipEmptyParts);
    const QStringList names = typed.filter(variable);
    QStringList unset = names;
    unset.removeIf([](const QString &name) { return qEnvironmentVariableIsSet(qPrintable(name)); });
    if (names != typed)
        m_grantHint->setText(tr("Give only the names of variables. The rest was not saved."));
    else
        m_grantHint->setText(tr("Not set in the environment of Reins: %1").arg(unset.join(", ")));
    m_grantHint->setVisible(names != typed || !unset.isEmpty());
    emit grantChanged({m_network->isChecked(), names});
}

void CustomCommandPanel::test(const CustomCommand &command, const CommandSetup &setup)
{
    stopTest();
    setTesting(true);
    m_result->setText(tr("Running…"));
    const std::stop_token stop = m_testStop.get_token();
    onReady(inWorker(std::bind_front(testCustomCommand, command, m_sample->json(), setup, stop)), this,
            [this, stop](const CommandResult &result) {
                if (stop.stop_requested())
                    return;
                constexpr qsizetype mostShown = 20'000;
                setTesting(false);
                m_result->setText(result.output.left(mostShown));
            });
}

void CustomCommandPanel::stopTest()
{
    std::exchange(m_testStop, {}).request_stop();
    setTesting(false);
}

void CustomCommandPanel::setTesting(bool testing)
{
    QPushButton *coming = testing ? m_stop : m_test;
    QPushButton *going = testing ? m_test : m_stop;
    coming->setVisible(true);
    if (window()->focusWidget() == going)
        coming->setFocus();
    going->hide();
}

void CustomCommandPanel::saveEdits()
{
    m_tabs->saveAll();
}

void CustomCommandPanel::closeFiles()
{
    stopTest();
    saveEdits();
    m_tabs->setFolder({});
}

bool CustomCommandPanel::confirmClose()
{
    if (m_secrets->hasFocus())
        reportGrant();
    return m_tabs->confirmClose();
}

} // namespace reins
