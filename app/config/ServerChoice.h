#pragma once

#include "options/RunOptions.h"
#include "util/Result.h"

namespace reins {

/// Moves the options to a server that the user has named beside the environment's key. What was chosen for
/// the former server is dropped. A run that has begun does not take the key along to another host.
void chooseServer(RunOptions &options, const QString &baseUrl, bool isNewRun = true);

/// The price and the window that were saved for another model are dropped.
void chooseModel(RunOptions &options, const QString &model);

/// Sets the profile, and unless the user has named a server, moves to the profile's usual one.
Result<> chooseProfile(RunOptions &options, const QString &name, bool serverIsNamed);

} // namespace reins
