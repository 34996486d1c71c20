#pragma once

#include <QMultiHash>
#include <QStringList>

namespace reins {

/// The start of each version that these files have in the latest commits of the repository around a folder.
/// The paths are relative to that folder. It blocks.
QMultiHash<QString, QByteArray> committedVersions(const QString &folder, const QStringList &paths,
                                                  qsizetype mostBytes);

} // namespace reins
