#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "core/Json.h"
#include "core/Result.h"
#include "core/Tr.h"
#include "llm/TokenCounter.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QStringDecoder>

namespace reins::cli {

static void addTokensArguments(QCommandLineParser &parser)
{
    parser.addOption({"encoding", Tr::tr("cl100k_base or o200k_base."), "NAME"});
    addDataFolderArgument(parser);
}

static Result<QString> textToCount(const QString &path)
{
    constexpr qint64 mostMiB = 64;
    constexpr qint64 mostBytes = mostMiB * 1024 * 1024;
    QFile file(path);
    if (QFileInfo(path).isDir())
        return failure(Tr::tr("it is a folder."));
    if (!file.open(QIODevice::ReadOnly))
        return failure(file.errorString() + '.');
    const QByteArray bytes = file.read(mostBytes + 1);
    if (bytes.size() > mostBytes)
        return failure(Tr::tr("it is larger than %1 MiB.").arg(mostMiB));
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(bytes);
    if (decoder.hasError())
        return failure(Tr::tr("it is not UTF-8 text. Save it as UTF-8."));
    return text;
}

static Task<ExitStatus> printTokenCount(const Invocation &invocation)
{
    const QString encoding = invocation.parser.value("encoding");
    if (!countsExactly(encoding))
        co_return invocation.refuse(Tr::tr("Give --encoding cl100k_base or --encoding o200k_base."));
    const QString path = invocation.parser.positionalArguments().first();
    const Result<QString> text = textToCount(path);
    if (!text)
        co_return invocation.refuse(Tr::tr("Cannot count %1: %2").arg(path, text.error()));
    const int tokens = countTokens(encoding, *text);
    if (invocation.console.json())
        Console::printJson(OrderedJson().add("encoding", encoding).add("tokens", tokens).text());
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
