#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static void addSourcesArguments(QCommandLineParser &parser)
{
    parser.addOption({"text", Tr::tr("Print the saved text of source N."), "N"});
    addDataFolderArgument(parser);
}

static OrderedJson sourceJson(const Event &source, qsizetype number)
{
    const SourceEvent &page = *source.as<SourceEvent>();
    return {{"source", number},
            {"step", source.step},
            {"url", page.url},
            {"title", page.title},
            {"characters", page.characters}};
}

static Task<ExitStatus> printSourceText(const Invocation &invocation, QList<Event> sources)
{
    const QString given = invocation.parser.value("text");
    const int number = given.toInt();
    if (number < 1 || number > sources.size()) {
        co_return invocation.refuse(
            Tr::tr("There is no source \"%1\": the run has %2.").arg(given, QString::number(sources.size())));
    }
    const Event &source = sources.at(number - 1);
    const Result<QString> text = co_await invocation.engine.sourceText(source.run, source.seq);
    if (!text)
        co_return invocation.refuse(text.error(), ExitStatus::Failed);
    if (invocation.console.json()) {
        OrderedJson json = sourceJson(source, number);
        json["text"] = *text;
        Console::printJson(json);
    } else {
        Console::print(*text);
    }
    co_return ExitStatus::Finished;
}

static Task<ExitStatus> listSources(const Invocation &invocation)
{
    const Result<RunSummary> run = co_await invocation.findRun();
    if (!run)
        co_return invocation.refuse(run.error());
    Result<QList<Event>> sources = co_await invocation.engine.events(run->id);
    if (!sources)
        co_return invocation.refuse(sources.error(), ExitStatus::Failed);
    sources->removeIf([](const Event &event) { return !event.is<SourceEvent>(); });
    if (invocation.parser.isSet("text"))
        co_return co_await printSourceText(invocation, *sources);

    if (sources->isEmpty())
        invocation.console.tell(Tr::tr("This run has read no pages."));
    for (qsizetype number = 1; const Event &source : std::as_const(*sources)) {
        if (invocation.console.json()) {
            Console::printJson(sourceJson(source, number));
        } else {
            Console::print(Tr::tr("%1  step %2  %3  %4")
                               .arg(QString::number(number).rightJustified(4), QString::number(source.step),
                                    source.as<SourceEvent>()->url,
                                    source.as<SourceEvent>()->title.simplified()));
        }
        ++number;
    }
    co_return ExitStatus::Finished;
}

Subcommand sourcesSubcommand()
{
    return {.name = "sources",
            .operands = {"RUN"},
            .summary = Tr::tr("List the pages that a run has read, or print the text of one."),
            .addOptions = addSourcesArguments,
            .run = listSources};
}

} // namespace reins::cli
