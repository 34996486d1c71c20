#pragma once

#include "core/RunOptions.h"

namespace reins {

/// The options, with the way to search, remember and speak taken from the source. Those serve the next run
/// too, whereas a raised limit or an approval belongs to its own.
inline RunOptions withPreferencesOf(const RunOptions &source, RunOptions options)
{
    options.web = source.web;
    options.approval.allowHosts = source.approval.allowHosts;
    options.approval.denyHosts = source.approval.denyHosts;
    options.historyCap = source.historyCap;
    options.sandbox.python = source.sandbox.python;
    options.speak = source.speak;
    if (options.baseUrl == source.baseUrl)
        options.embeddingModel = source.embeddingModel;
    return options;
}

} // namespace reins
