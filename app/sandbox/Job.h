#pragma once

#include "agent/RefMove.h"
#include "options/RunOptions.h"
#include "util/EnumNames.h"
#include "workspace/Bubblewrap.h"
#include "workspace/GitGuard.h"
#include "workspace/Process.h"

#include <QProcessEnvironment>

namespace reins {

/// What one command may do beyond the run's policy.
enum class Access : quint8 { None, Git, Network, Outside };
constexpr auto namesOf(Access /*unused*/)
{
    return std::array{"none", "git", "network", "outside"};
}

/// A program to run in the workspace.
struct Job
{
    /// What becomes of the processes that it leaves behind. In the Background it is not waited for, and has a
    /// terminal.
    enum class Life : quint8 { EndsWhole, MayLast, Background };

    /// It then gets a sandbox and a home folder of its own, and all its processes end with it.
    [[nodiscard]] bool isApart() const { return access != Access::None || ownPolicy || !mounts.isEmpty(); }

    /// The program, by its full path, and its arguments.
    QStringList command;
    QByteArray input;
    /// Further folders for this job alone. One takes the place of the policy's mount at the same target.
    QList<Mount> mounts;
    /// The user has been told that the sandbox cannot start, and has approved this job all the same.
    bool approvedOutside = false;
    /// For each stream. Past this, the middle is left out.
    qsizetype mostCharacters = 32LL * 1024;
    /// For people.
    QString title;
    /// 0 for the policy's.
    int timeoutSeconds = 0;
    Life life = Life::EndsWhole;
    Access access = Access::None;
    std::optional<SandboxPolicy> ownPolicy;
    /// They take the place of any that it would get otherwise.
    QProcessEnvironment variables;
    /// For the front of PATH.
    QStringList programFolders;
};

struct JobResult
{
    /// What it did to git, in words for the model and the user. Empty if nothing.
    [[nodiscard]] QString remarkOnGit() const;

    ProcessResult process;
    bool sandboxed = true;
    GitGuard::Additions git;
    /// Set for one that goes on, or whose output is long enough to be read in pages.
    int number = 0;
    /// The program itself has not ended.
    bool isRunning = false;
    /// It, or something that it has started, goes on.
    bool lasts = false;
    /// The limit that ended it, or who did, in a sentence.
    QString stoppedBecause;
    QStringList refusedHosts;
    QList<RefMove> refMoves;
    /// Which of its changes to a repository were not kept, and why.
    QString gitProblem;
};

} // namespace reins
