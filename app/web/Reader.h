#pragma once

#include "util/Result.h"

#include <QJsonObject>

#include <chrono>
#include <stop_token>

namespace reins {

/// Has the reins-reader program parse a document or a picture, within limits of time and memory. It blocks.
Result<QJsonObject> runReader(const QStringList &arguments, const QByteArray &input,
                              std::chrono::seconds timeout, const std::stop_token &stop);

} // namespace reins
