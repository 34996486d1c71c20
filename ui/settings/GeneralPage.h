#pragma once

#include "ui/settings/SettingsPage.h"

namespace reins {

/// The colour scheme and notifications. Both are saved, and take effect, at once.
class GeneralPage : public SettingsPage
{
    Q_OBJECT

public:
    explicit GeneralPage(const QString &dataFolder);
};

} // namespace reins
