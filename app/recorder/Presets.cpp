#include "recorder/Presets.h"

#include <QFile>
#include <QJsonDocument>

namespace reins {

const QJsonObject &recordingPresets()
{
    static const QJsonObject presets = [] {
        QFile file(":/recording.json");
        return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object()
                                              : QJsonObject();
    }();
    return presets;
}

} // namespace reins
