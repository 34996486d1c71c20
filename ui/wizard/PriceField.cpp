#include "ui/wizard/PriceField.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLabel>

#include <cmath>

namespace reins {

static QDoubleSpinBox *makePriceBox(const char *objectName, const QString &name, const QString &suffix)
{
    auto *box = new QDoubleSpinBox;
    box->setObjectName(objectName);
    box->setAccessibleName(name);
    box->setDecimals(3);
    box->setRange(0, 9999);
    box->setSingleStep(0.1);
    box->setPrefix("$");
    box->setSuffix(suffix);
    return box;
}

PriceField::PriceField(QWidget *parent)
    : QWidget(parent)
    , m_text(new QLabel)
    , m_override(new QCheckBox(tr("Set the price myself")))
    , m_input(makePriceBox("inputPrice", tr("Price of a million input tokens"), tr(" in")))
    , m_output(makePriceBox("outputPrice", tr("Price of a million output tokens"), tr(" out")))
{
    m_text->setObjectName("priceText");
    m_override->setObjectName("ownPrice");

    auto *own = new QHBoxLayout;
    own->addWidget(m_override);
    own->addWidget(m_input);
    own->addWidget(m_output);
    own->addStretch();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 3, 0, 0);
    layout->addWidget(m_text);
    layout->addLayout(own);

    connect(m_override, &QCheckBox::toggled, this, &PriceField::readOwnPrice);
    connect(m_input, &QDoubleSpinBox::valueChanged, this, &PriceField::readOwnPrice);
    connect(m_output, &QDoubleSpinBox::valueChanged, this, &PriceField::readOwnPrice);
    refresh();
}

void PriceField::setListedPrice(const std::optional<Price> &price)
{
    m_listed = price;
    if (!m_own) {
        m_input->setValue(price.value_or(Price()).input);
        m_output->setValue(price.value_or(Price()).output);
    }
    refresh();
}

void PriceField::setOwnPrice(const std::optional<Price> &price)
{
    if (price) {
        m_input->setValue(price->input);
        m_output->setValue(price->output);
    }
    m_override->setChecked(price.has_value());
    // The boxes round, and have no place for the price of cached tokens.
    m_own = price;
    refresh();
}

void PriceField::readOwnPrice()
{
    m_own.reset();
    if (m_override->isChecked())
        m_own = Price{m_input->value(), m_input->value(), m_output->value()};
    refresh();
}

void PriceField::refresh()
{
    const auto dollars = [this](double amount) {
        const bool wholeCents = qFuzzyIsNull(std::remainder(amount, 0.01));
        return '$' + locale().toString(amount, 'f', wholeCents ? 2 : 3);
    };
    const std::optional<Price> shown = price();
    m_text->setText(
        shown ? tr("%1 in and %2 out, per million tokens").arg(dollars(shown->input), dollars(shown->output))
              : tr("Price unknown"));
    m_input->setEnabled(m_own.has_value());
    m_output->setEnabled(m_own.has_value());
    emit changed();
}

} // namespace reins
