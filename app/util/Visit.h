#pragma once

#include <concepts>

namespace reins {

/// Joins lambdas into one visitor for a variant.
template <typename... Handlers>
struct Overloaded : Handlers...
{
    using Handlers::operator()...;
};

/// For a handler that takes several alternatives. Unlike `auto`, it does not take one that is added later.
template <typename T, typename... Alternatives>
concept OneOf = (std::same_as<T, Alternatives> || ...);

} // namespace reins
