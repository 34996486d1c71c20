#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "llm/TokenCounter.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QCommandLineParser>

namespace reins::cli {

static void addTokensArguments(QCommandLineParser &parser)
{
    parser.addOption({"encoding", Tr::tr("cl100k_base or o200k_base."), "NAME"});
    addDataFolderArgument(parser);
}

static Task<ExitStatus> printTokenCount(const Invocation &invocation)
{
    const QString encoding = invocation.parser.value("encoding");
    if (!countsExactly(encoding))
        co_return invocation.refuse(Tr::tr("Give --encoding cl100k_base or --encoding o200k_base."));
    const QString path = invocation.parser.positionalArguments().first();
    const Result<QString> text = readUserFile(path, 64LL * 1024 * 1024);
    if (!text)
        co_return invocation.refuse(Tr::tr("Cannot count %1: %2").arg(path, text.error()));
    const int tokens = countTokens(encoding, *text);
    if (invocation.console.json())
        Console::printJson({{"encoding", encoding}, {"tokens", tokens}});
    else
        Console::print(QString::number(tokens));
    co_return ExitStatus::Finished;
}

Subcommand tokensSubcommand()
{
    return {.name = "tokens",
            .operands = {"FILE"},
            .summary = Tr::tr("Count a file's tokens in an --encoding."),
            .addOptions = addTokensArguments,
            .run = printTokenCount};
}

} // namespace reins::cli
