#include "cli/Subcommand.h"

#include "engine/Engine.h"

#include <QCommandLineParser>

namespace reins::cli {

QFuture<Result<RunSummary>> Invocation::findRun(qsizetype operand) const
{
    return engine.findRun(parser.positionalArguments().at(operand));
}

} // namespace reins::cli
