#pragma once

#include "agent/RunStatus.h"
#include "trial/Trial.h"

namespace reins::trial {

/// An edit to a past request of a run, which is yet to be judged.
struct ProposedEdit
{
    /// The request's.
    int step = 1;
    QList<LastingEdit> edits;
};

/// A trial whose runs are forks of this one. Its two variants are the run without and with the proposed edit,
/// or if there is none, without and with the edits that it has `kept`. `base` is a ForkPoint's options.
Trial trialOfRun(const RunSummary &run, const RunOptions &base, const QList<LastingEdit> &kept,
                 const ProposedEdit &proposed);

} // namespace reins::trial
