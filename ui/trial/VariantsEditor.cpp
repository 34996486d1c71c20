#include "ui/trial/VariantsEditor.h"

#include "prompts/TemplateFolder.h"
#include "strategies/Registry.h"
#include "trial/Improver.h"
#include "ui/common/EffortBox.h"
#include "ui/common/FormParts.h"
#include "ui/common/StatusText.h"
#include "util/Json.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace reins {

constexpr double usualTemperature = -0.1;

VariantsEditor::VariantsEditor(QList<trial::Variant> variants, const RunOptions *base, QString dataFolder,
                               QWidget *parent)
    : QWidget(parent)
    , m_variants(std::move(variants))
    , m_base(base)
    , m_dataFolder(std::move(dataFolder))
    , m_list(new QListWidget)
    , m_remove(makeButton(tr("Remove"), "removeVariant"))
    , m_name(new QLineEdit)
    , m_strategy(new QComboBox)
    , m_model(new QLineEdit)
    , m_temperature(new QDoubleSpinBox)
    , m_effort(new EffortBox(tr("The trial's")))
    , m_template(new QComboBox)
    , m_prompt(new QPlainTextEdit)
    , m_edits(makeHint())
{
    m_list->setObjectName("variantList");
    m_list->setAccessibleName(tr("Variants"));
    for (const trial::Variant &variant : std::as_const(m_variants))
        m_list->addItem(variant.name);
    m_name->setMaxLength(80);
    m_strategy->addItem(tr("The trial's (%1)").arg(base->strategy), QString());
    for (const StrategyGuide &guide : strategyGuides())
        m_strategy->addItem(guide.name, guide.name);
    m_model->setPlaceholderText(tr("The trial's"));
    m_temperature->setRange(usualTemperature, 2);
    m_temperature->setSingleStep(0.1);
    m_temperature->setSpecialValueText(tr("The trial's"));
    m_prompt->setObjectName("variantPrompt");
    m_prompt->setAccessibleName(tr("The variant's text of the template"));
    m_prompt->setTabChangesFocus(true);
    m_edits->setObjectName("variantEdits");
    layOut();
    m_list->setCurrentRow(0);
    showVariant();
    connectFields();
}

void VariantsEditor::layOut()
{
    QPushButton *add = makeButton(tr("Duplicate"), "addVariant");
    connect(add, &QPushButton::clicked, this, &VariantsEditor::add);
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(add);
    buttons->addWidget(m_remove);
    auto *list = new QVBoxLayout;
    list->addWidget(m_list);
    list->addLayout(buttons);

    auto *form = new QFormLayout;
    addField(form, tr("&Name:"), m_name, "variantName");
    addField(form, tr("Strate&gy:"), m_strategy, "variantStrategy");
    addField(form, tr("&Model:"), m_model, "variantModel");
    addField(form, tr("Temperat&ure:"), m_temperature, "variantTemperature");
    addField(form, tr("&Effort:"), m_effort, "variantEffort");
    addField(form, tr("&Prompt:"), m_template, "variantTemplate");
    form->addRow(m_prompt);
    form->addRow(m_edits);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(list, 1);
    layout->addLayout(form, 3);
}

void VariantsEditor::connectFields()
{
    connect(m_list, &QListWidget::currentRowChanged, this, &VariantsEditor::showVariant);
    connect(m_remove, &QPushButton::clicked, this, &VariantsEditor::remove);
    connect(m_name, &QLineEdit::textEdited, this, [this](const QString &name) {
        current().name = name.simplified();
        m_list->currentItem()->setText(current().name);
    });
    connect(m_strategy, &QComboBox::activated, this, [this] {
        current().strategy = m_strategy->currentData().toString();
        offerTemplates();
    });
    connect(m_model, &QLineEdit::textEdited, this, [this](const QString &model) {
        current().model = model.trimmed();
        // These were the other model's.
        current().price.reset();
        current().contextWindow = 0;
    });
    connect(m_temperature, &QDoubleSpinBox::valueChanged, this, [this](double value) {
        current().temperature = value < 0 ? std::nullopt : std::optional(value);
    });
    connect(m_effort, &QComboBox::activated, this, [this] { current().effort = m_effort->effort(); });
    connect(m_template, &QComboBox::activated, this, &VariantsEditor::showTemplate);
    connect(m_prompt, &QPlainTextEdit::textChanged, this, &VariantsEditor::takeTemplate);

    // Last, so that the variant has taken the change.
    connect(m_name, &QLineEdit::textEdited, this, &VariantsEditor::changed);
    connect(m_strategy, &QComboBox::activated, this, &VariantsEditor::changed);
    connect(m_model, &QLineEdit::textEdited, this, &VariantsEditor::changed);
    connect(m_temperature, &QDoubleSpinBox::valueChanged, this, &VariantsEditor::changed);
    connect(m_effort, &QComboBox::activated, this, &VariantsEditor::changed);
    connect(m_prompt, &QPlainTextEdit::textChanged, this, &VariantsEditor::changed);
}

void VariantsEditor::choose(int row)
{
    m_list->setCurrentRow(row);
}

trial::Variant &VariantsEditor::current()
{
    return m_variants[m_list->currentRow()];
}

void VariantsEditor::add()
{
    trial::Variant copy = current();
    const QString stem = copy.name;
    for (int number = 2; std::ranges::count(m_variants, copy.name, &trial::Variant::name) > 0; ++number)
        copy.name = stem + ' ' + QString::number(number);
    m_variants.append(copy);
    m_list->addItem(copy.name);
    m_list->setCurrentRow(m_list->count() - 1);
    emit changed();
}

void VariantsEditor::remove()
{
    {
        const QSignalBlocker quiet(m_list);
        m_variants.removeAt(m_list->currentRow());
        delete m_list->currentItem();
    }
    showVariant();
    emit changed();
}

void VariantsEditor::showVariant()
{
    const trial::Variant variant = current();
    m_remove->setEnabled(m_variants.size() > 1);
    m_name->setText(variant.name);
    m_strategy->setCurrentIndex(std::max(0, m_strategy->findData(variant.strategy)));
    m_model->setText(variant.model);
    m_effort->setEffort(variant.effort);
    QStringList further;
    if (!variant.command.isEmpty())
        further << tr("It runs this program in the sandbox: %1").arg(Program{variant.command}.commandLine());
    if (!variant.files.entries.isEmpty())
        further << tr("It adds these files to the workspace: %1")
                       .arg(variant.files.entries.keys().mid(0, 10).join(", "));
    if (!variant.edits.isEmpty())
        further << tr("It also has your edit of %1.").arg(editsText(variant.edits));
    m_edits->setText(further.join(u'\n'));
    m_edits->setVisible(!further.isEmpty());
    for (QWidget *ownOnly : QWidgetList{m_strategy, m_effort, m_template, m_prompt})
        ownOnly->setEnabled(variant.command.isEmpty() && !m_base->isProgram());
    const QSignalBlocker quiet(m_temperature);
    m_temperature->setValue(variant.temperature.value_or(usualTemperature));
    offerTemplates();
}

void VariantsEditor::offerTemplates()
{
    const trial::Variant &variant = current();
    const QString strategy = variant.strategy.isEmpty() ? m_base->strategy : variant.strategy;
    QStringList names = TemplateFolder::names().filter(strategy + '/') + variant.templates.keys();
    names.removeDuplicates();
    m_template->clear();
    m_template->addItems(variant.command.isEmpty() ? names : QStringList());
    m_template->setCurrentText(variant.templates.isEmpty() ? trial::mainTemplateOf(strategy)
                                                           : variant.templates.firstKey());
    showTemplate();
}

QString VariantsEditor::usualText(const QString &name) const
{
    return m_base->templates.value(name, TemplateFolder(m_dataFolder).text(name).value_or(QString()))
        .trimmed();
}

void VariantsEditor::showTemplate()
{
    const QString name = m_template->currentText();
    const QSignalBlocker quiet(m_prompt);
    m_prompt->setPlainText(current().templates.value(name, usualText(name)));
}

void VariantsEditor::takeTemplate()
{
    const QString name = m_template->currentText();
    if (const QString text = m_prompt->toPlainText(); text.trimmed() == usualText(name))
        current().templates.remove(name);
    else
        current().templates.insert(name, text);
}

QString VariantsEditor::remarkOnTwins() const
{
    QHash<QByteArray, QString> names;
    for (trial::Variant variant : m_variants) {
        const QString name = std::exchange(variant.name, QString());
        const QByteArray settings = toJsonText(variant.toJson());
        if (names.contains(settings))
            return tr("“%1” is the same as “%2” so far.").arg(name, names.value(settings));
        names.insert(settings, name);
    }
    return {};
}

Result<> VariantsEditor::check() const
{
    for (const trial::Variant &variant : m_variants) {
        if (variant.name.isEmpty() || std::ranges::count(m_variants, variant.name, &trial::Variant::name) > 1)
            return failure(tr("Give each variant a name of its own."));
        for (const auto &[name, text] : variant.templates.asKeyValueRange()) {
            if (const Result<> checked = TemplateFolder::checkPlaceholders(name, text); !checked)
                return failure(
                    tr("Mend %1 in the variant “%2”. %3").arg(name, variant.name, checked.error()));
        }
    }
    return {};
}

} // namespace reins
