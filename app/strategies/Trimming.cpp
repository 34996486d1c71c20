#include "strategies/Trimming.h"

#include "core/Json.h"
#include "core/Shorten.h"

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

static Message shortenedMessage(const Effects &effects, Message message, int wanted)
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

void cutHistory(const Effects &effects, QList<Message> &history, int room)
{
    for (int excess = totalTokens(history) - room; excess > 0 && !history.isEmpty();
         excess = totalTokens(history) - room) {
        Message &longest = *std::ranges::max_element(history, {}, &Message::tokens);
        const int saving = std::min(excess, longest.tokens() / 2);
        const Message cut = shortenedMessage(effects, longest, longest.tokens() - saving - 8);
        if (longest.tokens() - cut.tokens() <= saving / 2)
            break;
        longest = cut;
    }
}

} // namespace reins
