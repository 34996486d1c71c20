#pragma once

#include "util/EnumNames.h"

#include <array>

namespace reins {

/// Auto is the profile's own API, or else Chat Completions unless the model needs the Responses API.
enum class Api : quint8 { Auto, Chat, Responses, Messages };
constexpr auto namesOf(Api /*unused*/)
{
    return std::array{"auto", "chat", "responses", "messages"};
}

} // namespace reins
