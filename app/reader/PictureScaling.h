#pragma once

#include <QJsonObject>

namespace reins {

/// The picture in a form that every provider takes as it is, as `width`, `height` and Base64 `data`, or else
/// an `error`. It is always encoded anew, which leaves out what a camera has noted, such as the place.
QJsonObject scaledPictureAsJson(QByteArray bytes);

} // namespace reins
