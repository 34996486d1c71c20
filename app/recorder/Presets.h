#pragma once

#include <QJsonObject>

namespace reins {

/// resources/recording.json, which has what is known of other programs.
const QJsonObject &recordingPresets();

} // namespace reins
