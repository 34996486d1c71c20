#pragma once

#include "options/RunOptions.h"
#include "util/Async.h"
#include "util/Result.h"

namespace reins {

struct SearchHit
{
    QString title;
    QString url;
    QString snippet;
};

/// What a service found, which may be nothing.
struct Findings
{
    /// The service's direct answer, if it gave one.
    QString answer;
    QList<SearchHit> hits;
};

struct SearchOutcome
{
    /// The name of the service that was asked last.
    QString provider;
    Result<Findings> findings;
    /// Why DuckDuckGo gave way to Wikipedia, if it did.
    QString fallbackCause;
};

/// Asks the chosen service. No key appears in the outcome.
Task<SearchOutcome> searchWeb(QString query, WebOptions options, ApprovalRules rules, Secrets secrets,
                              std::stop_token stop);

} // namespace reins
