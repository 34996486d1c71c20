#pragma once

#include "util/EnumNames.h"

#include <QColor>
#include <QIcon>
#include <QPalette>

#include <array>

namespace reins {

enum class Tone : quint8 { Muted, Good, Warning, Bad, Accent };

enum class ColourScheme : quint8 { System, Light, Dark };
constexpr auto namesOf(ColourScheme /*unused*/)
{
    return std::array{"system", "light", "dark"};
}

/// To the whole application.
void applyColourScheme(ColourScheme scheme);

bool isDark(const QPalette &palette);

/// A colour for text and icons that reads well on the palette's window and base.
QColor toneColor(const QPalette &palette, Tone tone);

/// A faint wash of the tone over the palette's base, to put behind ordinary text.
QColor toneBackground(const QPalette &palette, Tone tone);

/// The drawing resources/icons/<name>.svg. It takes its colour from the application's palette whenever it is
/// painted, so it needs no renewal when the palette changes.
QIcon themedIcon(const QString &name);
QIcon themedIcon(const QString &name, Tone tone);

} // namespace reins
