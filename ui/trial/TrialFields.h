#pragma once

#include "util/Tr.h"

#include <QDoubleSpinBox>

namespace reins {

/// Dollars for a whole trial, or none.
inline QDoubleSpinBox *makeTrialBudgetField()
{
    auto *field = new QDoubleSpinBox;
    field->setRange(0, 100'000);
    field->setDecimals(3);
    field->setPrefix("$");
    field->setSpecialValueText(Tr::tr("No budget"));
    field->setAccessibleName(Tr::tr("Budget for all runs"));
    return field;
}

inline QSpinBox *trialCountField(int least, int most, int value)
{
    auto *field = new QSpinBox;
    field->setRange(least, most);
    field->setValue(value);
    return field;
}

} // namespace reins
