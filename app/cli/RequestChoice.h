#pragma once

#include "cli/Subcommand.h"
#include "options/RunOptions.h"
#include "projection/RequestIndex.h"
#include "util/Result.h"

namespace reins::cli {

/// The run that the operand names, with its present options.
struct RunRequests
{
    QString run;
    RunOptions options;
    QList<RequestRow> rows;
    /// The one that --request names, if that is given.
    std::optional<RequestRow> chosen;
    /// That request as it was sent.
    ChatRequest request;
};

void addRequestOption(QCommandLineParser &parser);
Task<Result<RunRequests>> readRequests(const Invocation &invocation);

} // namespace reins::cli
