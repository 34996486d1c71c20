#pragma once

#include <functional>

namespace reins {

class Journal;

/// Told how far the upgrade of a data folder has come, from 0 to 100.
using UpgradeProgress = std::function<void(int percent)>;

/// Does the part of the upgrade to format 3 that is not SQL, unless it is done. File contents move to the
/// store a few at a time, and each leaves its old place only after it has reached the new one, so the work
/// carries on after a kill or a full disk.
void finishUpgrade(Journal &journal, const UpgradeProgress &progress);

} // namespace reins
