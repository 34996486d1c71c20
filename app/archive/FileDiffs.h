#pragma once

#include "archive/Transcript.h"

namespace reins {

using BlobReader = std::function<QByteArray(const QByteArray &hash)>;

/// A unified diff for each path that differs. After a few megabytes, the rest are only named.
QString diffOfFiles(const QMap<QString, FileVersions> &files, const BlobReader &read);

} // namespace reins
