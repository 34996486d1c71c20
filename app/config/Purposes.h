#pragma once

#include <QStringList>

namespace reins {

/// The purposes of model calls, each of which may have a model of its own.
QStringList modelPurposes();

} // namespace reins
