#pragma once

#include "options/RunOptions.h"
#include "util/Result.h"

#include <stop_token>

namespace reins {

inline constexpr qint64 largestPictureFile = qint64{32} * 1024 * 1024;

/// Whether a file that begins so is a PNG, JPEG, GIF, WebP or BMP picture.
bool isPicture(const QByteArray &start);

// These block. A picture is decoded by the reins-reader program, within limits of time and memory.
Result<Picture> preparePicture(const QByteArray &bytes, const QString &name, const std::stop_token &stop);
Result<Picture> readPictureFile(const QString &path, const QString &name, const std::stop_token &stop);
/// Fails if the file cannot be read, or is a picture that cannot be used.
Result<Attachment> attachmentOf(const QString &path, const std::stop_token &stop);

} // namespace reins
