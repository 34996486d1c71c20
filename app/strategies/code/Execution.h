#pragma once

#include "strategies/code/Work.h"

namespace reins::code {

struct Execution
{
    /// The program ran, and exited with 0.
    bool succeeded = false;
    /// The user would not have it saved or run.
    bool rejected = false;
    QString printed;
};

/// Saves the work's program and runs it, again after each missing package is installed and once the network
/// is granted. Leaves what happened in the work's outcome, and the user's feedback in its comments.
Task<Execution> tryProgram(Effects &effects, Work &work);

/// The package to install for the module that a run's output says is missing; empty if none would help.
QString missingPackage(const QString &output);

/// Proposes a command of the strategy's own. The user's feedback on rejecting it becomes a comment.
Task<CommandOutcome> runHearingFeedback(Effects &effects, Work &work, QString name, QJsonObject args);

} // namespace reins::code
