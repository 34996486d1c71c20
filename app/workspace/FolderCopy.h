#pragma once

#include "util/Result.h"

namespace reins {

// Both block, and share blocks with the original where the file system has reflinks.

/// Copies a file, a link, or a folder with all that is in it. A file that is there already stays.
Result<> copyTree(const QString &from, const QString &to);

/// Copies a `.git` as `git clone --local` would, but with all its branches, settings and staged changes. Its
/// objects never change, so they are hard links where they can be. A worktree or a submodule whose repository
/// lies outside the root gets one of its own.
Result<> copyRepository(const QString &fromRoot, const QString &toRoot, const QString &git);

} // namespace reins
