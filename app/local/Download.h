#pragma once

#include "util/Result.h"

#include <QJsonDocument>
#include <QUrl>

#include <functional>
#include <stop_token>

// These block, so call them on a worker.
namespace reins::local {

/// A file, with the size and digest that its publisher states.
struct PublishedFile
{
    QUrl url;
    qint64 bytes = 0;
    /// In hexadecimal.
    QString sha256;
};

struct Progress
{
    /// Such as "Downloading model.gguf: 1.2 GB of 2.7 GB".
    QString text;
    /// Absent when there is no telling.
    std::optional<double> fraction;
};
/// Called at most ten times a second.
using ProgressReport = std::function<void(const Progress &)>;

Result<QJsonDocument> fetchListing(const QUrl &url, const std::stop_token &stop);

/// The target appears only once it is whole and matches its digest. What came before a stop or a failure is
/// kept beside it, and the next call goes on from there.
Result<> download(const PublishedFile &file, const QString &target, const ProgressReport &report,
                  const std::stop_token &stop);

} // namespace reins::local
