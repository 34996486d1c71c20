#include "web/Search.h"
#include "agent/Effects.h"
#include "commands/Families.h"
#include "util/Tr.h"

#include <QJsonArray>

namespace reins {

namespace {

CommandResult listFindings(const Findings &findings, const QString &provider)
{
    QStringList paragraphs;
    if (!findings.answer.isEmpty())
        paragraphs.append(QString("%1\n(Direct answer from %2)").arg(findings.answer, provider));
    if (!findings.hits.isEmpty())
        paragraphs.append(QString("Results from %1:").arg(provider));
    if (paragraphs.isEmpty())
        paragraphs.append(QString("No results from %1. Try fewer or other words.").arg(provider));

    QJsonArray results;
    QJsonArray urls;
    for (const SearchHit &hit : findings.hits) {
        results.append(QJsonObject{
            {"title", hit.title}, {"href", hit.url}, {"body", hit.snippet}, {"provider", provider}});
        urls.append(hit.url);
        paragraphs.append(QString("%1. %2\n%3\n%4")
                              .arg(QString::number(urls.size()), hit.title, hit.url, hit.snippet)
                              .trimmed());
    }
    return {.output = paragraphs.join("\n\n"), .data = {{"results", results}, {"urls", urls}}};
}

Task<CommandResult> runSearch(Secrets secrets, QJsonObject args, Effects &effects)
{
    const QString query = args.value("query").toString();
    if (query.trimmed().isEmpty())
        co_return CommandResult::failed("The query is empty. Give the words to search for.");
    const SearchOutcome outcome = co_await searchWeb(query, effects.options().web, effects.presentRules(),
                                                     secrets, effects.stopToken());
    if (effects.stopToken().stop_requested())
        co_return CommandResult::failed("Stopped.");

    CommandResult result =
        outcome.findings
            ? listFindings(*outcome.findings, outcome.provider)
            : CommandResult::failed(
                  QString("The search failed, which does not mean that there is nothing to find.\n%1: %2")
                      .arg(outcome.provider, outcome.findings.error()));
    if (!outcome.fallbackCause.isEmpty()) {
        result.output.prepend(
            QString("[DuckDuckGo: %1 Only Wikipedia was tried instead.]\n").arg(outcome.fallbackCause));
        const QString text = outcome.findings
                                 ? Tr::tr("DuckDuckGo could not be used, so only Wikipedia was searched.")
                                 : Tr::tr("Neither DuckDuckGo nor Wikipedia could be searched.");
        effects.note({Note::Kind::SearchFallback, text});
    }
    co_return result;
}

} // namespace

QList<Command> searchCommands(const CommandSetup &setup)
{
    return {
        {.spec = {.name = "google",
                  .description = "Search the web.",
                  .arguments = {{"query"}},
                  .otherNames = {"search"},
                  .generates = {{"results", ArgumentSpec::Type::List}, {"urls", ArgumentSpec::Type::List}},
                  .traits = {.role = CommandTraits::Role::Search, .verb = Tr::tr("Search")}},
         .commandClass = CommandClass::Network,
         .run = std::bind_front(runSearch, setup.secrets)}};
}

} // namespace reins
