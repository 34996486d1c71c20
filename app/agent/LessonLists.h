#pragma once

#include <QStringList>

namespace reins {

/// The constraints or tips in some texts, one to a line, without bullets, repeats or those already known.
QStringList newLessons(const QStringList &texts, const QStringList &known = {});

} // namespace reins
