#pragma once

#include "commands/Registry.h"
#include "commands/custom/CommandChoices.h"
#include "sandbox/Sandbox.h"

namespace reins {

/// A custom command made ready for one workspace: it gets what the run gives to code, and its own grant.
class CustomProgram
{
public:
    CustomProgram(CustomCommand definition, const CommandGrant &grant, const CommandSetup &setup);

    /// As the gate knows it.
    static Command commandOf(const std::shared_ptr<const CustomProgram> &program);

    [[nodiscard]] CommandClass commandClass() const;
    /// Why it would have to run outside the sandbox, or nothing. Blocks.
    [[nodiscard]] QString sandboxProblem() const { return m_sandbox->problem(); }
    /// Blocks. The arguments have been checked, and so has sandboxProblem(). No secret's value is in the
    /// result.
    [[nodiscard]] CommandResult run(const QJsonObject &args, const std::stop_token &stop) const;

private:
    [[nodiscard]] Result<Job> jobFor(const QJsonObject &args) const;
    [[nodiscard]] CommandResult readResult(const ProcessResult &process) const;
    [[nodiscard]] CommandPreview preview() const;

    CustomCommand m_definition;
    CommandGrant m_grant;
    SandboxPolicy m_policy;
    std::shared_ptr<Sandbox> m_sandbox;
};

} // namespace reins
