#include "cli/Subcommand.h"

#include "cli/LineReader.h"
#include "cli/Terminal.h"
#include "engine/Engine.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

QFuture<Result<RunSummary>> Invocation::findRun(qsizetype operand) const
{
    return engine.findRun(parser.positionalArguments().at(operand));
}

Task<bool> Invocation::confirm(QString question) const
{
    console.prompt(Tr::tr("%1 [y/N] ").arg(question));
    LineReader reader;
    const std::optional<QString> answer = co_await reader.next({});
    co_return answer.value_or(QString()).trimmed().startsWith('y', Qt::CaseInsensitive);
}

Task<bool> Invocation::confirmAtTerminal(QString question) const
{
    co_return !inputIsTerminal() || parser.isSet("yes") || co_await confirm(question);
}

} // namespace reins::cli
