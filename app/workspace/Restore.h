#pragma once

#include "core/FileState.h"
#include "core/Result.h"

namespace reins {

/// Makes one path of a workspace what a snapshot says it was. It never goes through a link or into a `.git`,
/// and never removes a folder that still holds anything. It blocks.
Result<> restorePath(const QString &root, const QString &path, const FileState &state,
                     const QByteArray &content);

} // namespace reins
