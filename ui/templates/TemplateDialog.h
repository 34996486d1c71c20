#pragma once

#include "ui/settings/SettingsDialog.h"
#include "ui/templates/TemplatePage.h"

namespace reins {

/// The templates alone, to open from another dialog.
class TemplateDialog : public SettingsDialog
{
public:
    TemplateDialog(const QString &dataFolder, QWidget *parent)
        : SettingsDialog({new TemplatePage(dataFolder)}, parent)
    {
    }
};

} // namespace reins
