#pragma once

#include "prompts/Prompts.h"

#include <optional>

namespace reins {

/// The values with which a template gives this text. Nothing if there are none.
std::optional<Prompts::Values> valuesIn(const QString &source, const QString &text);

/// The template that gives `edited` with the values that gave `text`. Nothing if the edit changed a value,
/// since that is not the template's to say.
std::optional<QString> editedTemplate(const QString &source, const QString &text, const QString &edited);

} // namespace reins
