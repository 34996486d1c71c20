#include "strategies/Summary.h"

#include "agent/Shorten.h"
#include "chat/LenientJson.h"

namespace reins {

Task<QString> summarise(Effects &effects, QString summary, QList<Message> leaving, SummaryRoom room)
{
    QStringList steps;
    for (const Message &message : std::as_const(leaving)) {
        // What belongs to no step, such as the time or a recalled memory, is not worth summarising.
        QList<Section> sections = message.sections();
        sections.removeIf([](const Section &section) { return section.step == 0; });
        if (sections.isEmpty())
            continue;
        steps.append((message.role() == role::assistant ? QString("The agent: ") : QString())
                     + Message(message.role(), sections).content());
        for (const Section &call : message.calls())
            steps.last() += '\n' + call.readableText();
    }

    const ModelInfo model = effects.modelFor("summary");
    // The margin is for the other model's way of counting.
    if (model.name != effects.model().name)
        room.window = std::min(room.window, model.contextWindow / 10 * 9);
    room.summary = std::min(room.summary, room.window / 4);

    // A reasoning model spends tokens before it writes.
    const int replyRoom =
        std::min({room.window / 4, 4096, model.maxOutput > 0 ? model.maxOutput : room.window});
    const Section instructions = effects.section(
        "instructions",
        effects.prompts().render("history/summarise", {{"words", QString::number(room.summary * 3 / 5)}}));
    const QString before = summary.isEmpty() ? "(none yet)" : shortenToTokens(effects, summary, room.summary);
    constexpr int framing = 60;
    const int stepsRoom =
        room.window - replyRoom - instructions.tokens - effects.countTokens(before) - framing;
    const QString material = effects.prompts().render(
        "history/to-summarise",
        {{"summary", before}, {"steps", shortenToTokens(effects, steps.join("\n\n"), stepsRoom)}});

    const ChatReply reply =
        co_await effects.ask({.purpose = "summary",
                              .messages = {Message(role::system, {instructions}),
                                           Message(role::user, {effects.section("steps", material)})},
                              .maxTokens = replyRoom});
    const QString written = withoutReasoning(reply.text).trimmed().toString();
    if (!written.isEmpty()) {
        summary = shortenToTokens(effects, written, room.summary);
        effects.note({Note::Kind::Summary, summary});
    }
    co_return summary;
}

} // namespace reins
