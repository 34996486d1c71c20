#pragma once

#include "journal/Journal.h"
#include "options/RunOptions.h"
#include "util/Result.h"

namespace reins {

struct Imported
{
    RunSummary run;
    /// The same file was imported before, and this is the run that it made.
    bool already = false;
    /// Links that pointed out of the workspace.
    QStringList leftOut;

    /// What happened, for people.
    [[nodiscard]] QString text() const;
};

/// Makes a run and a workspace from an exported file, or nothing at all. The run has the user's own options
/// in all but what it is to do, and no approval in the file can start a command. An empty `own.workspace`
/// means a new folder in ~/Reins.
Result<Imported> importRunFile(Journal &journal, const QString &dataFolder, const QString &path,
                               const RunOptions &own);

/// The user's options with someone else's task. The other's model serves only where the user has none.
RunOptions importedOptions(const QJsonObject &theirs, const RunOptions &own);
/// The user's limits, counted from the end of these events.
RunOptions ownLimitsAfter(const QList<Event> &events, RunOptions own);

} // namespace reins
