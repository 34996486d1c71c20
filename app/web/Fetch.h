#pragma once

#include "options/RunOptions.h"
#include "util/Async.h"
#include "util/Result.h"

#include <QHostAddress>
#include <QUrl>

namespace reins {

inline constexpr qint64 mebibyte = 1024LL * 1024;

struct FetchRequest
{
    /// The most bytes to take of a body of this media type, once decompressed, or why none is wanted.
    using SizeLimit = std::function<Result<qint64>(const QString &mediaType)>;

    QUrl url;
    ApprovalRules rules;
    SizeLimit sizeLimit;
    /// A search service that the user set up. It may be local, the body of an error is read, and it may
    /// redirect only to itself, so that a key goes nowhere else.
    bool isService = false;
    QList<std::pair<QByteArray, QByteArray>> headers;
    /// Posted as a form, unless it is empty.
    QByteArray form;
    /// For everything, redirects included.
    std::chrono::milliseconds timeLimit = std::chrono::seconds(30);
};

struct Fetched
{
    /// After redirects.
    QUrl url;
    int status = 0;
    /// In lower case, without parameters.
    QString mediaType;
    QByteArray charset;
    QByteArray location;
    /// The wait that a Retry-After header asks for.
    std::optional<std::chrono::milliseconds> retryAfter;
    QByteArray body;

    [[nodiscard]] bool accepted() const { return status / 100 == 2; }
};

struct FetchFailure
{
    /// Worded for the model. It names hosts but never a query, which may hold a key.
    QString message;
    /// The host and port, if the address that was asked for is local and the user has not allowed it.
    QString refusedHost;
};
using FetchResult = std::expected<Fetched, FetchFailure>;

/// Gets a response of any status, keeping to the host rules and the address rule at every redirect. No cookie
/// is kept.
Task<FetchResult> fetch(FetchRequest request, std::stop_token stop);

/// Whether fetch() would be willing to connect to this address.
Task<Result<>> checkDestination(QUrl url, ApprovalRules rules, std::stop_token stop);

} // namespace reins
