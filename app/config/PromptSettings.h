#pragma once

#include "util/Result.h"

#include <QMap>

namespace reins {

/// Reads Auto-GPT's prompt_settings.yaml. Each list that it has becomes a template for RunOptions::templates.
Result<QMap<QString, QString>> loadPromptSettings(const QString &path);

} // namespace reins
