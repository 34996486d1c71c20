#include "ui/inspector/ParametersView.h"

#include "llm/Protocol.h"
#include "llm/SentForm.h"
#include "util/Json.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace reins {

static QLabel *makeParameterLabel(const char *objectName)
{
    auto *label = new QLabel;
    label->setObjectName(objectName);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(true);
    return label;
}

static QString describeTools(const ChatRequest &request)
{
    // The JSON has them all, and a long list would make the panel too tall.
    constexpr qsizetype mostNamed = 12;
    QStringList names;
    for (const Tool &tool : request.tools.mid(0, mostNamed))
        names.append(tool.name);
    QString text = names.isEmpty() ? ParametersView::tr("None") : names.join(", ");
    if (request.tools.size() > mostNamed)
        text =
            ParametersView::tr("%1 and %2 more").arg(text, QString::number(request.tools.size() - mostNamed));
    return request.mayCallTools ? text : ParametersView::tr("%1; none may be called").arg(text);
}

ParametersView::ParametersView(QWidget *parent)
    : QWidget(parent)
    , m_model(new QLineEdit)
    , m_temperature(new QDoubleSpinBox)
    , m_serverTemperature(new QCheckBox)
    , m_purpose(makeParameterLabel("requestPurpose"))
    , m_limit(makeParameterLabel("requestLimit"))
    , m_format(makeParameterLabel("requestFormat"))
    , m_stop(makeParameterLabel("requestStop"))
    , m_api(makeParameterLabel("requestApi"))
    , m_effort(makeParameterLabel("requestEffort"))
    , m_tools(makeParameterLabel("requestTools"))
{
    m_model->setObjectName("requestModel");
    m_model->setAccessibleName(tr("Model"));
    m_model->setPlaceholderText(tr("As proposed"));
    m_temperature->setObjectName("requestTemperature");
    m_temperature->setAccessibleName(tr("Temperature"));
    m_temperature->setRange(0, 2);
    m_temperature->setSingleStep(0.1);
    m_serverTemperature->setObjectName("serverTemperature");

    auto *temperature = new QHBoxLayout;
    temperature->addWidget(m_serverTemperature);
    temperature->addWidget(m_temperature);
    temperature->addStretch();
    auto *form = new QFormLayout(this);
    form->setVerticalSpacing(10);
    form->addRow(tr("Model:"), m_model);
    form->addRow(tr("Temperature:"), temperature);
    form->addRow(tr("API:"), m_api);
    form->addRow(tr("Reasoning effort:"), m_effort);
    form->addRow(tr("Purpose:"), m_purpose);
    form->addRow(tr("Longest reply:"), m_limit);
    form->addRow(tr("Reply format:"), m_format);
    form->addRow(tr("Stops at:"), m_stop);
    form->addRow(tr("Tools:"), m_tools);

    connect(m_model, &QLineEdit::textEdited, this,
            [this](const QString &text) { emit modelEdited(text.trimmed()); });
    connect(m_temperature, &QDoubleSpinBox::valueChanged, this, &ParametersView::readTemperature);
    connect(m_serverTemperature, &QCheckBox::toggled, this, &ParametersView::readTemperature);
}

void ParametersView::setRequest(const ChatRequest &request)
{
    const QSignalBlocker blocker(this);
    const Dialect &dialect = request.dialect;
    m_takesTemperature = dialect.temperature;
    m_model->setText(request.model);
    m_temperature->setValue(request.temperature.value_or(1));
    m_serverTemperature->setChecked(!request.temperature || !dialect.temperature);
    m_serverTemperature->setText(dialect.temperature ? tr("Leave it to the server")
                                                     : tr("This model takes none"));
    m_purpose->setText(request.purpose);

    const bool limited = request.maxTokens > 0 && !dialect.maxTokensName.isEmpty();
    m_limit->setText(limited ? tr("%L1 tokens").arg(request.tokenLimit()) : tr("No limit"));
    if (request.schema.isEmpty() || dialect.json == JsonMode::None)
        m_format->setText(tr("Any text"));
    else
        m_format->setText(dialect.json == JsonMode::Schema ? tr("JSON that fits a schema")
                                                           : tr("Any JSON object"));
    const bool stops = !request.stop.isEmpty() && dialect.stop;
    m_stop->setText(stops ? QString::fromUtf8(toJsonText(QJsonArray::fromStringList(request.stop)))
                          : tr("The end of the reply"));
    m_api->setText(protocolOf(dialect.api).title);
    const std::optional<Effort> effort = sentForm(request).effort;
    m_effort->setText(effort ? nameOf(*effort) : tr("The server's default"));
    m_tools->setText(describeTools(request));
    enableFields();
}

void ParametersView::setEditable(bool editable)
{
    m_editable = editable;
    enableFields();
}

void ParametersView::readTemperature()
{
    enableFields();
    emit temperatureEdited(m_serverTemperature->isChecked() ? std::nullopt
                                                            : std::optional(m_temperature->value()));
}

void ParametersView::enableFields()
{
    m_model->setReadOnly(!m_editable);
    m_serverTemperature->setEnabled(m_editable && m_takesTemperature);
    m_temperature->setReadOnly(!m_editable);
    m_temperature->setVisible(!m_serverTemperature->isChecked());
}

} // namespace reins
