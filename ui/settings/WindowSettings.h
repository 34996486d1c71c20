#pragma once

#include "ui/common/Theme.h"

#include <QSettings>

namespace reins {

/// window.ini in the data folder: the layout, and the settings that only the window has.
class WindowSettings : public QSettings
{
public:
    explicit WindowSettings(const QString &dataFolder)
        : QSettings(dataFolder + "/window.ini", IniFormat)
    {
    }

    [[nodiscard]] ColourScheme colourScheme() const
    {
        return enumNamed<ColourScheme>(value("colour_scheme").toString()).value_or(ColourScheme::System);
    }
    void setColourScheme(ColourScheme scheme) { setValue("colour_scheme", QString(nameOf(scheme))); }

    [[nodiscard]] bool notifies() const { return value("notifications", true).toBool(); }
    void setNotifies(bool notifies) { setValue("notifications", notifies); }

    [[nodiscard]] int zoom() const { return value("zoom").toInt(); }
    void setZoom(int points) { setValue("zoom", points); }

    [[nodiscard]] QString lastStrategy() const { return value("strategy").toString(); }
    void setLastStrategy(const QString &name) { setValue("strategy", name); }

    [[nodiscard]] bool reviewsPrompts() const { return value("review_prompts", true).toBool(); }
    void setReviewsPrompts(bool reviews) { setValue("review_prompts", reviews); }
};

} // namespace reins
