#include "commands/Families.h"
#include "commands/Paging.h"
#include "commands/WebAnswer.h"
#include "util/Tr.h"
#include "web/AddressRule.h"
#include "web/Chromium.h"
#include "web/Documents.h"
#include "web/Relevance.h"

#include <QJsonArray>

namespace reins {

namespace {

struct PageVisit
{
    QUrl asked;
    /// After redirects.
    QUrl url;
    Page page;
    /// What the model should know about how the page was read; each starts with a line break.
    QString remarks;
};

QString describeHttpStatus(int status)
{
    if (status == 404 || status == 410)
        return "The page does not exist. Search for it, rather than guess its address.";
    if (status == 401 || status == 403)
        return "The site wants a login, or refuses programs. Use another source.";
    if (status == 429)
        return "The site has had too many requests. Use another source for now.";
    return "The site could not give the page. Use another source.";
}

/// Puts what Chromium makes of the page in its place, or remarks why not.
Task<PageVisit> withScriptsRun(PageVisit visit, Effects &effects)
{
    QString obstacle = "The user can turn on rendering in Chromium.";
    if (effects.options().web.renderPages) {
        const CommandOutcome outcome = co_await effects.run({"render_page", {{"url", visit.url.toString()}}});
        if (outcome.kind == CommandOutcome::Kind::Ran && outcome.result.ok) {
            visit.url = QUrl(outcome.result.data["url"].toString());
            visit.page = Page::fromJson(outcome.result.data["page"].toObject());
            co_return visit;
        }
        obstacle = outcome.kind == CommandOutcome::Kind::Ran
                       ? outcome.result.output
                       : ("Rendering it was not approved. " + outcome.result.output).trimmed();
    }
    visit.remarks += QString("\n[The page has little or no text without its scripts. %1]").arg(obstacle);
    co_return visit;
}

/// The error is the command's result.
using VisitResult = std::expected<PageVisit, CommandResult>;

VisitResult failedVisit(const QString &message, const QString &refusedHost = {})
{
    return std::unexpected(CommandResult{.ok = false, .output = message, .refusedHost = refusedHost});
}

Task<VisitResult> visitPage(QString address, Effects &effects)
{
    const Result<QUrl> url = parseWebAddress(address);
    if (!url)
        co_return failedVisit(url.error());
    const std::stop_token stop = effects.stopToken();
    const FetchResult response =
        co_await fetch({.url = *url, .rules = effects.presentRules(), .sizeLimit = documentSizeLimit}, stop);
    if (!response)
        co_return failedVisit(response.error().message, response.error().refusedHost);
    if (!response->accepted())
        co_return failedVisit(
            QString("HTTP %1. %2")
                .arg(QString::number(response->status), describeHttpStatus(response->status)));
    const Result<Page> page = co_await inWorker([response, stop] { return readResponse(*response, stop); });
    if (!page)
        co_return failedVisit(page.error());

    PageVisit visit{.asked = *url, .url = response->url, .page = *page};
    if (visit.page.needsScripts)
        visit = co_await withScriptsRun(visit, effects);
    visit.remarks += visit.page.cutRemark();
    if (visit.url != visit.asked)
        visit.remarks += QString("\n[The page is at %1]").arg(visit.url.toString(QUrl::EncodeSpaces));
    effects.remember({.kind = Memory::Kind::Page,
                      .text = visit.page.text,
                      .title = visit.page.title,
                      .url = visit.url.toString(QUrl::EncodeSpaces)});
    co_return visit;
}

QStringList pageLinkLines(const Page &page)
{
    QStringList lines;
    for (const PageLink &link : page.links)
        lines.append(link.text.isEmpty() ? "- " + link.url : QString("- %1: %2").arg(link.text, link.url));
    return lines;
}

QStringList pageLinkAddresses(const Page &page)
{
    QStringList urls;
    for (const PageLink &link : page.links)
        urls.append(link.url);
    return urls;
}

QString mostUsefulLinks(const Page &page, const QString &question)
{
    constexpr qsizetype mostShown = 8;
    const QStringList lines = pageLinkLines(page);
    QString list = lines.isEmpty() ? QString() : QString("\n\nLinks:");
    for (const qsizetype index : rankByRelevance(lines, question).mid(0, mostShown))
        list += '\n' + lines.at(index);
    return list;
}

Task<CommandResult> runPageQuestion(QString name, bool withLinks, QJsonObject args, Effects &effects)
{
    const VisitResult visit = co_await visitPage(args.value("url").toString(), effects);
    if (!visit)
        co_return CommandResult(visit.error());
    const Page &page = visit->page;
    const QString question = args.value("question").toString().trimmed();
    CommandResult result = CommandResult::failed("The page has no text.");
    if (!page.text.isEmpty())
        result = co_await answerFromPage({name, question, page.title, page.text}, effects);

    result.output += visit->remarks;
    // A page with no text may be a frame set, or a pointer to where it has moved.
    if (withLinks || page.text.isEmpty())
        result.output += co_await inWorker([page, question] { return mostUsefulLinks(page, question); });
    QStringList urls{visit->asked.toString(QUrl::EncodeSpaces), visit->url.toString(QUrl::EncodeSpaces)};
    urls += pageLinkAddresses(page);
    urls.removeDuplicates();
    result.data["urls"] = QJsonArray::fromStringList(urls);
    co_return result;
}

/// Pages are cut between lines, so a line too long for one would have a part that no offset reaches.
QString withLongLinesBroken(const QString &text)
{
    constexpr qsizetype longest = 600;
    QStringList lines;
    for (QStringView line : QStringView(text).tokenize(u'\n')) {
        while (line.size() > longest) {
            const qsizetype space = line.first(longest).lastIndexOf(u' ');
            const qsizetype end = space > 0 ? space + 1 : longest - (line[longest].isLowSurrogate() ? 1 : 0);
            lines.append(line.first(end).toString());
            line = line.sliced(end);
        }
        lines.append(line.toString());
    }
    return lines.join(u'\n');
}

Task<CommandResult> runReadPage(QJsonObject args, Effects &effects)
{
    const VisitResult visit = co_await visitPage(args.value("url").toString(), effects);
    if (!visit)
        co_return CommandResult(visit.error());
    const Page &page = visit->page;
    if (page.text.isEmpty())
        co_return CommandResult::failed("The page has no text." + visit->remarks + mostUsefulLinks(page, {}));
    const Result<CommandResult> lines = pageAskedFor(withLongLinesBroken(page.text), args, visit->remarks);
    co_return lines ? *lines : CommandResult::failed(lines.error());
}

Task<CommandResult> runGetHyperlinks(QJsonObject args, Effects &effects)
{
    constexpr qsizetype mostShown = 200;
    const VisitResult visit = co_await visitPage(args.value("url").toString(), effects);
    if (!visit)
        co_return CommandResult(visit.error());
    QStringList lines = pageLinkLines(visit->page);
    if (const qsizetype more = lines.size() - mostShown; more > 0) {
        lines.resize(mostShown);
        lines.append(QString("[%1 more are left out. browse_website picks links by a question.]").arg(more));
    }
    co_return CommandResult{.output = (lines.isEmpty() ? QString("The page has no links.") : lines.join('\n'))
                                      + visit->remarks,
                            .data = {{"urls", QJsonArray::fromStringList(pageLinkAddresses(visit->page))}}};
}

Task<CommandResult> runRenderPage(QJsonObject args, Effects &effects)
{
    const Result<QUrl> url = parseWebAddress(args.value("url").toString());
    if (!url)
        co_return CommandResult::failed(url.error());
    const std::stop_token stop = effects.stopToken();
    if (const Result<> allowed = co_await checkDestination(*url, effects.presentRules(), stop); !allowed)
        co_return CommandResult::failed(allowed.error());
    const Result<Page> page = co_await inWorker([url, stop] { return renderPage(*url, stop); });
    if (!page)
        co_return CommandResult::failed(page.error());
    co_return CommandResult{.output = QString("Rendered %1 characters of text.").arg(page->text.size()),
                            .data = {{"url", url->toString()}, {"page", page->toJson()}}};
}

CommandPreview previewVisit(const QJsonObject &args, const KnownFile & /*known*/)
{
    return {.localHost = plainlyLocalHost(parseWebAddress(args["url"].toString()).value_or(QUrl()))};
}

CommandPreview previewRenderPage(const QJsonObject & /*args*/, const KnownFile & /*known*/)
{
    return {.warning =
                Tr::tr("Chromium will run this page's scripts. What they load is not checked against your "
                       "host rules, and may be on your own network.")};
}

Command pageQuestionCommand(const QString &name, const QString &description, bool withLinks)
{
    return {.spec = {.name = name,
                     .description = description,
                     .arguments = {{"url"}, {"question", ArgumentSpec::Type::Text, false}},
                     .secondary = !withLinks,
                     .traits = {CommandTraits::Role::Digest, ModelTier::Cheap}},
            .commandClass = CommandClass::Network,
            .run = std::bind_front(runPageQuestion, name, withLinks),
            .preview = previewVisit};
}

} // namespace

QList<Command> webCommands()
{
    return {
        {.spec = {.name = "read_page",
                  .description = "Read the text of a web page or PDF.",
                  .arguments = {{"url"}, {"offset", ArgumentSpec::Type::Integer, false}},
                  .traits = {.standsInFor = "browse_website"}},
         .commandClass = CommandClass::Network,
         .run = runReadPage,
         .preview = previewVisit},
        pageQuestionCommand("browse_website", "Answer a question from a page or PDF, with useful links.",
                            true),
        pageQuestionCommand("get_text_summary", "Summarize a page or PDF.", false),
        {.spec = {.name = "get_hyperlinks",
                  .description = "List a page's links.",
                  .arguments = {{"url"}},
                  .generates = {{"urls", ArgumentSpec::Type::List}},
                  .secondary = true},
         .commandClass = CommandClass::Network,
         .run = runGetHyperlinks,
         .preview = previewVisit},
        {.spec = {"render_page", "Load a page in Chromium and run its scripts.", {{"url"}}},
         .commandClass = CommandClass::External,
         .run = runRenderPage,
         .preview = previewRenderPage,
         .offer = Offer::ToCommands},
    };
}

} // namespace reins
