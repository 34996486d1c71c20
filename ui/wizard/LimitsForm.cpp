#include "ui/wizard/LimitsForm.h"

#include "ui/common/FormParts.h"
#include "ui/common/StatusText.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QRadioButton>
#include <QSpinBox>

#include <limits>

namespace reins {

LimitsForm::LimitsForm(QWidget *parent)
    : OptionsForm(parent)
    , m_modes(new QButtonGroup(this))
    , m_modeHint(makeHint())
    , m_holdPrompts(new QCheckBox(tr("Hold prompts")))
    , m_steps(new QSpinBox)
    , m_renewSteps(new QCheckBox(tr("Count them again from each message of mine")))
    , m_budgetBox(new QDoubleSpinBox)
    , m_budgetHint(makeHint())
    , m_approvals(makeApprovals())
{
    m_holdPrompts->setObjectName("reviewPrompts");
    m_steps->setRange(1, std::numeric_limits<int>::max());
    m_budgetBox->setRange(0, 1'000'000);
    m_budgetBox->setPrefix("$");
    m_budgetBox->setSpecialValueText(tr("No limit"));

    for (QWidget *figure : QWidgetList{m_steps, m_budgetBox})
        figure->setFixedWidth(fontMetrics().averageCharWidth() * 24);

    auto *form = new QFormLayout;
    addField(form, tr("Step limit:"), m_steps, "maxSteps");
    m_renewSteps->setObjectName("renewSteps");
    form->addRow(QString(), m_renewSteps);
    addField(form, tr("Budget:"), m_budgetBox, "budget");
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_approvals);
    layout->addLayout(form);
    layout->addWidget(m_budgetHint);
    layout->addStretch();

    // A limit that the user has set is meant for the whole run, unless they then say otherwise.
    connect(m_steps, &QSpinBox::valueChanged, this, [this] { m_renewSteps->setChecked(false); });
    connect(m_budgetBox, &QDoubleSpinBox::valueChanged, this, [this](double budget) {
        m_proposing = false;
        m_budget = budget;
        emit changed();
    });
}

QWidget *LimitsForm::makeApprovals()
{
    auto *approvals = new QWidget;
    auto *layout = new QVBoxLayout(approvals);
    layout->setContentsMargins(0, 0, 0, 6);
    const auto add = [this, layout](ApprovalMode mode, const QString &meaning) {
        auto *choice = new QRadioButton(approvalModeText(mode));
        choice->setObjectName("approve_" + nameOf(mode));
        choice->setToolTip(meaning);
        m_modes->addButton(choice, std::to_underlying(mode));
        layout->addWidget(choice);
        connect(choice, &QRadioButton::toggled, this, [this, meaning](bool chosen) {
            if (chosen)
                m_modeHint->setText(meaning);
        });
    };
    add(ApprovalMode::Ask, tr("Nothing runs until you have approved it."));
    add(ApprovalMode::Reads,
        tr("It reads and searches the workspace freely, and asks before it changes a file or runs code."));
    add(ApprovalMode::Workspace,
        tr("It writes, deletes and runs code in the workspace freely, and asks before web commands."));
    add(ApprovalMode::All, tr("It asks only before it acts on an outside service in your name."));
    m_modeHint->setMinimumHeight(2 * fontMetrics().lineSpacing());
    layout->addWidget(m_modeHint);
    layout->addSpacing(6);
    layout->addWidget(m_holdPrompts);
    layout->addWidget(makeHint(tr("Each prompt waits for you to read, edit and send it.")));
    return approvals;
}

void LimitsForm::showOnlyWhatIsSaved()
{
    m_approvals->hide();
}

void LimitsForm::setOptions(const RunOptions &options, const Secrets & /*secrets*/)
{
    m_modes->button(std::to_underlying(options.approval.mode))->setChecked(true);
    m_holdPrompts->setChecked(options.holdPrompts);
    m_steps->setValue(options.maxSteps);
    m_renewSteps->setChecked(options.messagesRenewSteps);
    m_budget = options.budget;
    m_proposing = options.budget <= 0 && !options.unlimitedBudget;
    showBudget();
}

void LimitsForm::applyTo(RunOptions &options) const
{
    if (!m_approvals->isHidden()) {
        options.approval.mode = static_cast<ApprovalMode>(m_modes->checkedId());
        options.holdPrompts = m_holdPrompts->isChecked();
    }
    options.maxSteps = m_steps->value();
    options.messagesRenewSteps = m_renewSteps->isChecked();
    options.setBudget(m_proposing ? 0 : m_budget);
    options.unlimitedBudget = options.unlimitedBudget && !m_proposing;
}

QString LimitsForm::problem() const
{
    if (m_budget > 0 && !m_price && !m_proposing)
        return tr(
            "A budget needs the model's price, which is unknown. Set the price on the Model page, or set "
            "the budget to 0.");
    return {};
}

void LimitsForm::setPrice(const std::optional<Price> &price)
{
    m_price = price;
    showBudget();
}

void LimitsForm::setBudget(double budget)
{
    m_proposing = false;
    m_budget = budget;
    showBudget();
}

void LimitsForm::focusSteps()
{
    m_steps->setFocus();
    m_steps->selectAll();
}

void LimitsForm::focusBudget()
{
    m_budgetBox->setFocus();
    m_budgetBox->selectAll();
}

void LimitsForm::showBudget()
{

    if (m_proposing)
        m_budget = m_price && *m_price != Price() ? usualBudget : 0;
    {
        const QSignalBlocker blocker(m_budgetBox);
        // A budget below a cent must not read as "No limit".
        m_budgetBox->setDecimals(m_budget > 0 && m_budget < 0.01 ? 6 : 2);
        m_budgetBox->setValue(m_budget);
    }
    m_budgetHint->setText(m_price ? tr("The run pauses at either limit, and can be resumed.")
                                  : tr("Price unknown: a budget needs one, set on the Model page."));
    emit changed();
}

} // namespace reins
