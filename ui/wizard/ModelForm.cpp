#include "ui/wizard/ModelForm.h"

#include "engine/Engine.h"
#include "local/ModelFile.h"
#include "ui/common/Banner.h"
#include "ui/common/EffortBox.h"
#include "ui/common/FormParts.h"
#include "ui/wizard/FoundServers.h"
#include "ui/wizard/LocalModelForm.h"
#include "ui/wizard/LocalOrServer.h"
#include "ui/wizard/PriceField.h"
#include "ui/wizard/ServerFields.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QUrl>

namespace reins {

QComboBox *makeModelBox(const QString &placeholder)
{
    auto *box = new QComboBox;
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->lineEdit()->setPlaceholderText(placeholder);
    box->completer()->setCompletionMode(QCompleter::PopupCompletion);
    box->completer()->setFilterMode(Qt::MatchContains);
    return box;
}

ModelForm::ModelForm(Engine *engine, QWidget *parent)
    : OptionsForm(parent)
    , m_engine(engine)
    // A table that cannot be read is reported when the run starts.
    , m_table(ModelTable::load(engine->dataFolder()).value_or(ModelTable()))
    , m_found(new FoundServers(engine))
    , m_model(makeModelBox(tr("Choose from the server's list, or type a name")))
    , m_cheapModel(makeModelBox(tr("Optional: for summaries and sub-agents")))
    , m_price(new PriceField)
    , m_window(new QSpinBox)
    , m_effort(new EffortBox(tr("The server's default")))
    , m_test(makeButton(tr("Test connection"), "testConnection"))
    , m_status(new Banner)
{
    m_window->setRange(0, 100'000'000);
    m_window->setSingleStep(1024);
    m_window->setSuffix(tr(" tokens"));
    m_window->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_window->setMinimumWidth(fontMetrics().averageCharWidth() * 32);
    m_test->setToolTip(tr("Makes one very small call to the model"));
    m_status->setObjectName("modelStatus");

    auto *serverForm = new QWidget;
    m_place = new LocalOrServer(engine, serverForm);
    (new QVBoxLayout(this))->addWidget(m_place);
    this->layout()->setContentsMargins({});
    auto *layout = new QVBoxLayout(serverForm);
    layout->setContentsMargins({});
    auto *form = new QFormLayout;
    form->setVerticalSpacing(10);
    layout->setSpacing(10);
    layout->addWidget(m_found);
    layout->addLayout(form);
    layout->addWidget(m_status);
    layout->addStretch(1);
    m_server = new ServerFields(form, this);
    addField(form, tr("Model:"), m_model, "model");
    addField(form, tr("Price:"), m_price, "price");
    addField(form, tr("Context window:"), m_window, "contextWindow");
    addField(form, tr("Reasoning effort:"), m_effort, "effort");
    addField(form, tr("Cheaper model:"), m_cheapModel, "cheapModel");
    form->addRow(QString(), m_test);

    connect(m_place, &LocalOrServer::changed, this, &ModelForm::changed);
    connect(m_place, &LocalOrServer::serverChosen, this, &ModelForm::listModels);
    connect(m_server, &ServerFields::changed, this, &ModelForm::forgetServer);
    connect(m_server, &ServerFields::changed, this, [this] { m_found->setChosen(m_server->origin()); });
    connect(m_found, &FoundServers::chosen, m_server, &ServerFields::choose);
    connect(m_cheapModel, &QComboBox::currentTextChanged, this,
            [this] { m_cheapModelOrigin = m_server->origin(); });
    connect(m_server, &ServerFields::settled, this, &ModelForm::listModels);
    connect(m_model, &QComboBox::currentTextChanged, this, &ModelForm::followModel);
    connect(m_model->lineEdit(), &QLineEdit::textEdited, this, [this] { m_modelTyped = true; });
    connect(m_model, &QComboBox::activated, this, [this] {
        m_modelTyped = false;
        m_modelOrigin = m_server->origin();
    });
    connect(m_price, &PriceField::changed, this, &ModelForm::changed);
    connect(m_test, &QPushButton::clicked, this, &ModelForm::testConnection);
    followModel();
}

void ModelForm::useKeys(const ServerKeys *keys)
{
    m_server->useKeys(keys);
}

void ModelForm::lookForServersAt(const QList<Endpoint> &servers)
{
    m_found->lookAt(servers);
}

void ModelForm::setOptions(const RunOptions &options, const Secrets &secrets)
{
    const RunOptions served = m_place->takeOptions(options, secrets);
    m_server->setEndpoint(served.endpoint(secrets.modelKey));
    m_cheapModel->setEditText(served.cheapModel);
    m_cheapModelOrigin = m_server->origin();
    m_model->setEditText(served.model);
    m_modelOrigin = m_server->origin();
    m_modelTyped = false;
    m_price->setOwnPrice(served.price);
    m_window->setValue(served.contextWindow);
    m_effort->setEffort(served.effort);
    followModel();
    m_listed = false;
    if (isVisible())
        listModels();
}

void ModelForm::applyTo(RunOptions &options) const
{
    options.baseUrl = m_server->endpoint().baseUrl;
    options.model = m_model->currentText().trimmed();
    options.profile = m_server->endpoint().profile;
    options.cheapModel = m_cheapModel->currentText().trimmed();
    options.price = m_price->ownPrice();
    options.contextWindow = m_window->value();
    options.effort = m_effort->effort();
    m_place->applyTo(options);
}

void ModelForm::applyKeysTo(Secrets &secrets) const
{
    secrets.modelKey = endpoint().key;
}

QString ModelForm::problem() const
{
    if (m_place->local())
        return m_place->local()->problem();
    if (const QString problem = m_server->problem(); !problem.isEmpty())
        return problem;
    return model().isEmpty() ? tr("Choose a model, or type its name.") : QString();
}

Endpoint ModelForm::endpoint() const
{
    if (m_place->local())
        return {.local = m_place->local()->model()};
    return m_server->endpoint();
}

QString ModelForm::model() const
{
    if (m_place->local())
        return local::modelName(m_place->local()->model().file);
    return m_model->currentText().trimmed();
}

QStringList ModelForm::listedModels() const
{
    if (m_place->local())
        return {};
    QStringList models;
    for (int row = 0; row < m_model->count(); ++row)
        models.append(m_model->itemText(row));
    return models;
}

std::optional<Price> ModelForm::price() const
{
    if (m_place->local())
        return Price();
    return m_price->price();
}

void ModelForm::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    // The user may have edited the table since.
    m_table = ModelTable::load(m_engine->dataFolder()).value_or(ModelTable());
    showListedFigures();
    m_found->look();
    listModels();
}

void ModelForm::forgetServer()
{
    ++m_serverVersion;
    m_listed = false;
    m_facts = {};
    showCheapModels({});
    const QString chosen = m_model->currentText();
    m_model->clear();
    m_model->setEditText(chosen);
    followModel();
}

void ModelForm::listModels()
{
    if (m_listed || m_place->local() || !m_server->problem().isEmpty())
        return;
    m_listed = true;
    if (!m_tested)
        m_status->showMessage(Tone::Accent, tr("Asking the server for its models…"));
    onReady(m_engine->probeServer(endpoint()), this,
            [this, version = m_serverVersion](const ServerFacts &facts) {
                if (version != m_serverVersion)
                    return;
                m_facts = facts;
                showListedFigures();
            });
    onReady(m_engine->listModels(endpoint()), this,
            [this, version = m_serverVersion](const Result<QStringList> &models) {
                if (version != m_serverVersion)
                    return;
                m_listed = models.has_value();
                if (models) {
                    showModels(*models);
                    return;
                }
                if (!m_tested)
                    m_status->showMessage(Tone::Warning,
                                          tr("The models could not be listed. %1").arg(models.error()));
                tryUsualPath();
            });
}

/// Servers announce themselves as a host and a port, though most answer under /v1.
void ModelForm::tryUsualPath()
{
    Endpoint usual = endpoint();
    if (usual.baseUrl.endsWith('/'))
        usual.baseUrl.chop(1);
    if (const QUrl url = QUrl::fromUserInput(usual.baseUrl);
        url.host().isEmpty() || !url.path().isEmpty() || url.hasQuery())
        return;
    usual.baseUrl += "/v1";
    onReady(m_engine->listModels(usual), this,
            [this, usual, version = m_serverVersion](const Result<QStringList> &models) {
                if (models && version == m_serverVersion && !m_tested)
                    m_server->choose(usual);
            });
}

void ModelForm::showModels(const QStringList &models)
{
    const QString before = m_model->currentText();
    const bool wanted = m_modelTyped || m_modelOrigin == m_server->origin() || models.contains(model());
    const bool keep = models.isEmpty() || (wanted && !model().isEmpty());
    const QString chosen = keep ? before : m_table.suggest(models);
    {
        const QSignalBlocker blocker(m_model);
        m_model->clear();
        m_model->addItems(models);
        m_model->setCurrentIndex(static_cast<int>(models.indexOf(chosen)));
        m_model->setEditText(chosen);
    }
    showCheapModels(models);
    if (chosen != before)
        followModel();
    if (m_tested)
        return;
    if (models.isEmpty())
        m_status->showMessage(Tone::Warning, tr("The server lists no chat models. Type a model's name."));
    else
        m_status->clear();
}

void ModelForm::showCheapModels(const QStringList &models)
{
    const QString before = m_cheapModel->currentText();
    const bool keep = models.isEmpty() || m_cheapModelOrigin == m_server->origin() || models.contains(before);
    const QSignalBlocker blocker(m_cheapModel);
    m_cheapModel->clear();
    m_cheapModel->addItems(models);
    m_cheapModel->setCurrentIndex(static_cast<int>(models.indexOf(before)));
    m_cheapModel->setEditText(keep ? before : QString());
}

void ModelForm::followModel()
{
    ++m_testVersion;
    m_tested = false;
    m_status->clear();
    showListedFigures();
}

void ModelForm::showListedFigures()
{
    ModelInfo info = m_table.find(model(), m_server->endpoint());
    info.take(m_facts.of(model()));
    const int told = m_facts.of(model()).contextWindow;
    m_window->setSpecialValueText(
        told > 0 ? tr("The server's (%L1 tokens)").arg(told)
                 : (info.windowIsGuessed ? tr("Assumed (%L1 tokens)") : tr("Automatic (%L1 tokens)"))
                       .arg(info.contextWindow));
    // Qt does not ask for room for a new special text.
    m_window->updateGeometry();
    m_price->setListedPrice(info.price);
}

void ModelForm::testConnection()
{
    listModels();
    if (!problem().isEmpty()) {
        m_status->showMessage(Tone::Warning, problem());
        return;
    }
    m_tested = true;
    m_status->showMessage(Tone::Accent, tr("Waiting for %1…").arg(model()));
    onReady(m_engine->testConnection(endpoint(), model()), this,
            [this, version = ++m_testVersion](const Result<> &result) {
                if (version != m_testVersion)
                    return;
                if (result)
                    m_status->showMessage(Tone::Good, tr("The connection works: %1 answered.").arg(model()));
                else
                    m_status->showMessage(Tone::Bad, result.error());
            });
}

} // namespace reins
