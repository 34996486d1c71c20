#pragma once

#include "trial/Trial.h"

class QCommandLineParser;

namespace reins::cli {

void addTrialArguments(QCommandLineParser &parser);

/// The trial file, with the command line's options on top. It may lack a model.
Result<trial::Trial> trialOf(const QCommandLineParser &parser, const QString &dataFolder);

/// Where the results go, and what counts as success.
struct TrialOutputs
{
    /// Refuses a file that could not be written, so that this is known before the runs.
    static Result<TrialOutputs> of(const QCommandLineParser &parser);
    [[nodiscard]] Result<> write(const trial::Results &results) const;

    double minPass = 0;
    /// By option.
    QMap<QString, QString> paths;
};

} // namespace reins::cli
