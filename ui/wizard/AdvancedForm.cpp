#include "ui/wizard/AdvancedForm.h"

#include "llm/Protocol.h"
#include "ui/common/FormParts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QStandardPaths>

namespace reins {

AdvancedForm::AdvancedForm(QWidget *parent)
    : OptionsForm(parent)
    , m_form(new QFormLayout(this))
    , m_api(new QComboBox)
    , m_embeddingModel(new QLineEdit)
    , m_historyCap(new QSpinBox)
    , m_python(new QLineEdit)
    , m_instructions(new QCheckBox(tr("Follow the project's AGENTS.md")))
    , m_listAll(new QCheckBox(tr("List every command, even in a small context window")))
    , m_speak(new QCheckBox(tr("Read aloud what the agent says")))
    , m_consumerKey(makeKeyField())
    , m_consumerSecret(makeKeyField())
    , m_accessToken(makeKeyField())
    , m_accessSecret(makeKeyField())
{
    m_api->addItem(tr("Automatic"));
    for (const Protocol &protocol : protocols())
        m_api->addItem(protocol.title);
    m_api->setToolTip(tr("Automatic is Messages for Anthropic, and otherwise Chat Completions unless the "
                         "model needs Responses"));
    m_api->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_embeddingModel->setPlaceholderText(tr("None: memories are recalled by their words"));
    m_embeddingModel->setToolTip(tr("A model on the same server, to recall memories by their meaning too"));
    m_historyCap->setRange(0, 100'000'000);
    m_historyCap->setSingleStep(1000);
    m_historyCap->setSuffix(tr(" tokens"));
    m_historyCap->setSpecialValueText(tr("Automatic"));
    m_historyCap->setToolTip(tr("The most history in a prompt. Older steps are summarised."));
    m_historyCap->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_python->setPlaceholderText(tr("The system's python3, or the path of your own"));
    m_instructions->setObjectName("projectInstructions");
    m_listAll->setObjectName("listAllCommands");
    m_speak->setObjectName("speak");

    m_form->setContentsMargins({});
    m_form->setVerticalSpacing(8);
    addField(m_form, tr("Model API:"), m_api, "api");
    addField(m_form, tr("Embedding model:"), m_embeddingModel, "embeddingModel");
    addField(m_form, tr("History cap:"), m_historyCap, "historyCap");
    addField(m_form, tr("Python:"), m_python, "python");
    m_form->addRow(tr("Instructions:"), m_instructions);
    m_form->addRow(tr("Commands:"), m_listAll);
    m_form->addRow(tr("Speech:"), m_speak);

    const int firstKeyRow = m_form->rowCount();
    addField(m_form, tr("X API key:"), m_consumerKey, "xConsumerKey");
    addField(m_form, tr("X API secret:"), m_consumerSecret, "xConsumerSecret");
    addField(m_form, tr("X access token:"), m_accessToken, "xAccessToken");
    addField(m_form, tr("X token secret:"), m_accessSecret, "xAccessSecret");
    m_form->addRow(QString(),
                   makeHint(tr("With all four, the agent may ask to post on X. They are kept in the "
                               "system keychain, if there is one.")));

    for (int row = firstKeyRow; row < m_form->rowCount(); ++row)
        m_form->setRowVisible(row, false);
    for (const QLineEdit *field : {m_python, m_consumerKey, m_consumerSecret, m_accessToken, m_accessSecret})
        connect(field, &QLineEdit::textChanged, this, &AdvancedForm::changed);
}

void AdvancedForm::showOnlyWhatIsSaved()
{
    for (int row = 0; row < m_form->rowCount(); ++row)
        m_form->setRowVisible(row, true);
    m_form->setRowVisible(m_api, false);
}

void AdvancedForm::setOptions(const RunOptions &options, const Secrets &secrets)
{
    m_api->setCurrentIndex(std::to_underlying(options.api));
    m_embeddingModel->setText(options.embeddingModel);
    m_historyCap->setValue(options.historyCap);
    m_python->setText(options.sandbox.python);
    m_instructions->setChecked(options.projectInstructions);
    m_listAll->setChecked(options.listAllCommands);
    m_speak->setChecked(options.speak);
    m_consumerKey->setText(secrets.x.consumerKey);
    m_consumerSecret->setText(secrets.x.consumerSecret);
    m_accessToken->setText(secrets.x.accessToken);
    m_accessSecret->setText(secrets.x.accessTokenSecret);
}

void AdvancedForm::applyTo(RunOptions &options) const
{
    if (!m_api->isHidden())
        options.api = static_cast<Api>(m_api->currentIndex());
    options.projectInstructions = m_instructions->isChecked();
    options.listAllCommands = m_listAll->isChecked();
    options.embeddingModel = m_embeddingModel->text().trimmed();
    options.historyCap = m_historyCap->value();
    options.sandbox.python = typedPath(m_python->text());
    options.speak = m_speak->isChecked();
}

void AdvancedForm::applyKeysTo(Secrets &secrets) const
{
    secrets.x = {m_consumerKey->text().trimmed(), m_consumerSecret->text().trimmed(),
                 m_accessToken->text().trimmed(), m_accessSecret->text().trimmed()};
}

QString AdvancedForm::problem() const
{
    if (const QString python = typedPath(m_python->text());
        !python.isEmpty() && QStandardPaths::findExecutable(python).isEmpty())
        return tr("%1 is not a program. Give the path of a Python interpreter, or leave it empty.")
            .arg(python);
    const QList keys{m_consumerKey, m_consumerSecret, m_accessToken, m_accessSecret};
    const auto missing = [](const QLineEdit *key) { return key->text().trimmed().isEmpty(); };
    if (!m_consumerKey->isHidden() && std::ranges::any_of(keys, missing)
        && !std::ranges::all_of(keys, missing))
        return tr("Posting on X needs all four keys. Give the rest, or clear them all.");
    return {};
}

} // namespace reins
