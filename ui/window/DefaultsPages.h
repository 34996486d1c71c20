#pragma once

#include <QList>

namespace reins {

class RunStarter;
class SettingsPage;

/// The wizard's forms, as pages that set what new runs begin from.
QList<SettingsPage *> makeDefaultsPages(RunStarter *starter);

} // namespace reins
