#pragma once

#include <QStringList>

#include <optional>
#include <utility>

namespace reins {

/// The stored names of an enum's values, in order. Declare `constexpr auto namesOf(TheEnum)` beside the enum,
/// returning a std::array of them.
template <typename Enum>
QString nameOf(Enum value)
{
    return QString::fromLatin1(namesOf(value).at(std::to_underlying(value)));
}

template <typename Enum>
std::optional<Enum> enumNamed(QStringView name)
{
    constexpr auto names = namesOf(Enum{});
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (name == QLatin1StringView(names.at(i)))
            return static_cast<Enum>(i);
    }
    return std::nullopt;
}

template <typename Enum>
QStringList allNamesOf()
{
    QStringList names;
    for (const char *name : namesOf(Enum{}))
        names.append(QString::fromLatin1(name));
    return names;
}

} // namespace reins
