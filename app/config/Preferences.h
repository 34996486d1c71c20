#pragma once

#include "options/RunOptions.h"

namespace reins {

/// The options, with the way to search, remember and speak taken from the source. Those serve the next run
/// too, whereas a raised limit or an approval belongs to its own.
RunOptions withPreferencesOf(const RunOptions &source, RunOptions options);

/// The options to save after a form has turned `before` into `after`. Of the hosts, only what was typed or
/// removed there counts, since a run may have been allowed others for itself alone.
RunOptions withOnlyEditedHosts(RunOptions after, const RunOptions &before, const RunOptions &saved);

/// The saved options, with only those preferences that a run's form has changed from `before` to `after`.
RunOptions withEditedPreferences(const RunOptions &after, const RunOptions &before, RunOptions saved);

} // namespace reins
