#pragma once

#include "options/RunOptions.h"
#include "util/Result.h"

namespace reins {

/// A run to try, from resources/examples.
struct Example
{
    QString title;
    /// Only the strategy and what it is to do.
    RunOptions options;
};

QList<Example> loadExamples();

/// The files of the examples that a run's goal names. Going by the name, an example still gets its files
/// when it has been reworded or is run again.
QStringList exampleFilesFor(const RunOptions &options);
/// Copies those files into the workspace, which must exist. A file that is there already stays as it is.
Result<> copyExampleFiles(const RunOptions &options);

} // namespace reins
