#include "strategies/Trimming.h"

#include "agent/Shorten.h"
#include "prompts/TemplateMatch.h"
#include "strategies/UserWords.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QJsonDocument>

namespace reins {

static Section withShorterArguments(const Effects &effects, Section call, double share)
{
    // The mark of a cut is about this long itself.
    constexpr int shortestValue = 30;
    QJsonObject arguments = QJsonDocument::fromJson(call.text.toUtf8()).object();
    for (const QString &name : arguments.keys()) {
        const QString text = toDisplayText(arguments.value(name));
        const int tokens = effects.countTokens(text);
        if (tokens > shortestValue)
            arguments[name] =
                shortenToTokens(effects, text, std::max(static_cast<int>(tokens * share), shortestValue));
    }
    call.text = QString::fromUtf8(toJsonText(arguments));
    call.tokens = effects.countTokens(call.text);
    return call;
}

static Message shortenedReply(const Effects &effects, Message message, int wanted)
{
    if (message.sections().first().hiddenTokens > wanted / 2)
        message = message.withoutProviderFields();
    int written = 1;
    int hidden = 0;
    for (const Section &section : message.sections()) {
        written += section.tokens;
        hidden += section.hiddenTokens;
    }
    const double share = static_cast<double>(wanted - hidden) / written;

    QList<Section> sections;
    int left = wanted - hidden;
    for (const Section &call : message.calls()) {
        sections.append(withShorterArguments(effects, call, share));
        left -= sections.constLast().tokens;
    }
    if (Section text = message.sections().first(); !text.isCall()) {
        text.label += ", cut";
        text.text = shortenToTokens(effects, message.content(), left);
        text.tokens = effects.countTokens(text.text);
        sections.prepend(text);
    }
    return {message.role(), sections};
}

void notePageCut(Effects &effects, const PageSpan &shown)
{
    if (shown.file.isEmpty())
        return;
    const QString text =
        shown.last < shown.first
            ? Tr::tr("Line %1 of %2 does not fit the model's window.")
                  .arg(QString::number(shown.first), shown.file)
            : Tr::tr("The model is shown lines %1 to %2 of %3, since more would not fit its window.")
                  .arg(QString::number(shown.first), QString::number(shown.last), shown.file);
    effects.note({Note::Kind::Notice, text, shown});
}

static Section shortenedSection(const Effects &effects, Section section, int wanted)
{
    const QString source = section.page ? effects.prompts().source("history/result") : QString();
    if (std::optional<Prompts::Values> values =
            section.page ? valuesIn(source, section.text) : std::nullopt) {
        const QString output = values->value("output");
        const TextPage page = shortenToTokens(effects, TextPage{output, *section.page},
                                              wanted - (section.tokens - effects.countTokens(output)));
        values->insert("output", page.text);
        section.text = Prompts::fill(source, *values);
        section.page = page.span;
    } else {
        section.text = shortenToTokens(effects, section.text, wanted);
        if (section.page)
            section.page->last = section.page->first - 1;
    }
    if (!section.label.endsWith(", cut"))
        section.label += ", cut";
    section.tokens = effects.countTokens(section.text);
    return section;
}

static int cuttableTokens(const Section &section)
{
    return isUsersWords(section) ? 0 : section.tokens;
}

static int cuttableTokensOf(const Message &message)
{
    int tokens = message.tokens();
    for (const Section &section : message.sections())
        tokens -= section.tokens - cuttableTokens(section);
    return tokens;
}

/// Cuts the longest section. If all are short, as the reports on a large plan are, it cuts them as one text.
static Message shortenedInput(const Effects &effects, const Message &message, int saving,
                              QList<PageSpan> &cutPages)
{
    constexpr int manyShort = 8;
    QList<Section> sections = message.sections();
    if (Section &picture = *std::ranges::max_element(sections, {}, &Section::hiddenTokens);
        picture.picture()
        && picture.hiddenTokens > cuttableTokens(std::ranges::max(sections, {}, cuttableTokens))) {
        picture = effects.section(picture.label + ", cut",
                                  "[The picture " + picture.text + " does not fit the window.]");
        picture.part = textOrResult(message.answers());
        return {message.role(), sections};
    }
    if (countPictures({message}) == 0
        && cuttableTokens(*std::ranges::max_element(sections, {}, cuttableTokens)) * manyShort
               < cuttableTokensOf(message)) {
        QList<Section> parts = sections;
        parts.removeIf(isUsersWords);
        sections.removeIf(std::not_fn(isUsersWords));
        if (parts.isEmpty())
            return message;
        Section joined = effects.section(parts.first().label, Message(message.role(), parts).content());
        joined.part = textOrResult(message.answers());
        joined.step = std::ranges::max(parts, {}, &Section::step).step;
        for (const Section &part : parts) {
            if (part.page)
                cutPages.append({part.page->file, part.page->first, part.page->first - 1, part.page->total});
        }
        sections.prepend(joined);
    }
    Section &longest = *std::ranges::max_element(sections, {}, cuttableTokens);
    if (cuttableTokens(longest) > 0)
        longest =
            shortenedSection(effects, longest, longest.tokens - std::min(saving, longest.tokens * 3 / 4) - 8);
    if (longest.page)
        cutPages.append(*longest.page);
    return {message.role(), sections};
}

void cutHistory(Effects &effects, QList<Message> &history, int room)
{
    QMap<std::pair<QString, qint64>, PageSpan> shownPages;
    for (int excess = totalTokens(history) - room; excess > 0 && !history.isEmpty();
         excess = totalTokens(history) - room) {
        Message &longest = *std::ranges::max_element(history, {}, cuttableTokensOf);
        const int saving = std::min(excess, cuttableTokensOf(longest) / 2);
        QList<PageSpan> cutPages;
        const Message cut = longest.role() == role::assistant
                                ? shortenedReply(effects, longest, longest.tokens() - saving - 8)
                                : shortenedInput(effects, longest, saving, cutPages);
        if (longest.tokens() - cut.tokens() <= saving / 16)
            break;
        longest = cut;
        for (const PageSpan &page : std::as_const(cutPages))
            shownPages.insert({page.file, page.first}, page);
    }
    for (const PageSpan &page : std::as_const(shownPages))
        notePageCut(effects, page);
}

} // namespace reins
