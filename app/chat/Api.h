#pragma once

#include "util/EnumNames.h"

#include <array>

namespace reins {

/// Auto is Chat Completions, unless the model is known or found to need the Responses API.
enum class Api : quint8 { Auto, Chat, Responses };
constexpr auto namesOf(Api /*unused*/)
{
    return std::array{"auto", "chat", "responses"};
}

} // namespace reins
