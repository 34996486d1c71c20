#pragma once

#include <QCoreApplication>

namespace reins {

/// Translates text for people outside a QObject. Text for a model is never translated.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(reins)
};

} // namespace reins
