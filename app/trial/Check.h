#pragma once

#include "trial/Trial.h"

#include <stop_token>

namespace reins::trial {

struct CheckResult
{
    bool passed = false;
    /// Why not, with the check's output.
    QString reason;
};

// These block. A failure means that there is no verdict.

/// Runs a task's check in a workspace, with its files read-only at $CHECK_FILES and the agent's answer in
/// $ANSWER_FILE.
Result<CheckResult> runCheck(const TrialTask &task, const QString &workspace, const SandboxPolicy &policy,
                             const QString &dataFolder, const std::stop_token &stop, const QString &answer,
                             const Lineage &lineage = {});

/// Fails unless the check fails on the files as they begin, and passes after any solution, whose output
/// stands for the answer.
Result<> proveCheck(const TrialTask &task, const SandboxPolicy &policy, const QString &dataFolder);

} // namespace reins::trial
