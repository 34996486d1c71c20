#pragma once

#include <QString>

#include <expected>

namespace reins {

/// A value, or a message for the user that names the cause and, where there is one, the remedy.
template <typename T = void>
using Result = std::expected<T, QString>;

inline std::unexpected<QString> failure(QString message)
{
    return std::unexpected(std::move(message));
}

} // namespace reins
