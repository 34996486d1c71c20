#pragma once

#include "options/RunOptions.h"
#include "workspace/Process.h"
#include "workspace/Python.h"
#include "workspace/Workspace.h"

#include <memory>

class QFile;

namespace reins {

/// The virtual environment in the data folder that holds what agents have installed for a workspace and its
/// forks. Each interpreter has its own, which also sees that interpreter's packages. An install works on a
/// copy that takes the environment's place in one step, so code never meets half of one. The functions block,
/// and are safe on any thread.
class PackageEnvironment
{
public:
    PackageEnvironment(Python base, const QString &dataFolder, const Workspace &workspace);

    /// The interpreter for code: the base one, until something has been installed.
    [[nodiscard]] Python python() const;
    /// While the result lives, no install deletes the files that code started with.
    [[nodiscard]] std::unique_ptr<QFile> keepInUse() const;

    /// Runs pip, after any other install has ended. Of the policy, the limits and `enabled` count.
    [[nodiscard]] Result<ProcessResult> install(const QString &requirement, const SandboxPolicy &policy,
                                                const std::stop_token &stop) const;

private:
    [[nodiscard]] QString current() const { return m_folder + "/env"; }
    [[nodiscard]] QString draft() const { return m_folder + "/draft"; }
    [[nodiscard]] Result<> makeDraft(const std::stop_token &stop) const;
    [[nodiscard]] ProcessRequest pipRequest(const QString &requirement, const SandboxPolicy &policy) const;
    [[nodiscard]] Result<> adoptDraft() const;
    void deleteRetired() const;

    Python m_base;
    QString m_dataFolder;
    QString m_folder;
};

} // namespace reins
