#include "ui/settings/GeneralPage.h"

#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/settings/WindowSettings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace reins {

GeneralPage::GeneralPage(const QString &dataFolder)
    : SettingsPage("generalPage", tr("General"), "settings")
{
    const WindowSettings saved(dataFolder);
    auto *scheme = new QComboBox;
    // In the order of the enum.
    scheme->addItems({tr("System"), tr("Light"), tr("Dark")});
    scheme->setCurrentIndex(std::to_underlying(saved.colourScheme()));
    scheme->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto *notify = new QCheckBox(tr("Tell me when a run that I am not watching needs me, or ends"));
    notify->setChecked(saved.notifies());
    auto *problem = new Banner;

    auto *form = new QFormLayout(this);
    addField(form, tr("Colour scheme:"), scheme, "colourScheme");
    form->addRow(QString(),
                 makeHint(tr("Choose Light or Dark if Reins does not follow your desktop's theme.")));
    addField(form, tr("Notifications:"), notify, "notifications");
    form->addRow(QString(), makeHint(tr("A notification shows the run's name, and the start of its question "
                                        "or answer.")));
    form->addRow(problem);

    const auto save = [dataFolder, scheme, notify, problem] {
        WindowSettings settings(dataFolder);
        settings.setColourScheme(static_cast<ColourScheme>(scheme->currentIndex()));
        settings.setNotifies(notify->isChecked());
        settings.sync();
        problem->showMessage(Tone::Bad, settings.status() == QSettings::AccessError
                                            ? tr("Not saved: %1 cannot be written.").arg(settings.fileName())
                                            : QString());
    };
    connect(notify, &QCheckBox::toggled, this, save);
    connect(scheme, &QComboBox::currentIndexChanged, this, save);
    connect(scheme, &QComboBox::currentIndexChanged, this,
            [](int index) { applyColourScheme(static_cast<ColourScheme>(index)); });
}

} // namespace reins
