#include "strategies/UserWords.h"

#include "util/Json.h"
#include "util/JsonWriter.h"
#include "util/Tr.h"

namespace reins {

bool isUsersWords(const Section &section)
{
    static const QStringList templates{"history/message", "history/answer", "history/rejected",
                                       "history/goals-changed", "graph/feedback"};
    return section.step > 0 && templates.contains(section.origin.templateName);
}

QList<Section> keptWords(const AgentState &state)
{
    return fromJsonArray<Section>(state.values.value("user_words"));
}

void keepWordsOf(const QList<Message> &leaving, AgentState &state)
{
    QList<Section> words = keptWords(state);
    for (const Message &message : leaving) {
        for (Section section : message.sections()) {
            section.part = TextPart();
            // Saying a thing again needs no second copy.
            if (isUsersWords(section)) {
                words.removeIf([&section](const Section &earlier) { return earlier.text == section.text; });
                words.append(section);
            }
        }
    }
    if (!words.isEmpty())
        state.values["user_words"] = toJsonValue(words);
}

static void tellOfDropped(Effects &effects, const Section &words)
{
    constexpr qsizetype quoted = 80;
    const QString text = words.text.simplified();
    effects.note(Note::warning(
        Tr::tr("Your messages no longer all fit the window, so the oldest is left out from here on: “%1”")
            .arg(text.size() > quoted ? text.first(quoted) + "…" : text)));
}

bool dropOldestWords(Effects &effects, AgentState &state)
{
    QList<Section> kept = keptWords(state);
    qsizetype count = kept.size();
    for (const Message &message : std::as_const(state.history))
        count += std::ranges::count_if(message.sections(), isUsersWords);
    if (count < 2)
        return false;
    if (!kept.isEmpty()) {
        tellOfDropped(effects, kept.takeFirst());
        state.values["user_words"] = toJsonValue(kept);
        return true;
    }
    for (Message &message : state.history) {
        QList<Section> sections = message.sections();
        const auto words = std::ranges::find_if(sections, isUsersWords);
        if (words == sections.end())
            continue;
        tellOfDropped(effects, *words);
        // Something must stay, since it may be the result of a call.
        Section mark = effects.section("left out", effects.prompts().render("history/left-out"));
        mark.part = words->part;
        *words = mark;
        message = Message(message.role(), sections);
        break;
    }
    return true;
}

} // namespace reins
