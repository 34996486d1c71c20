#include "engine/run/RunContext.h"

#include "util/Tr.h"

namespace reins {

RecordedEffect RunContext::recorded(const EffectKey &effect) const
{
    return log.record().recording.effect(effect);
}

bool RunContext::hasStandingValue(const EffectKey &effect) const
{
    const RunState &record = log.record();
    const RecordedEffect earlier = recorded(effect);
    const Event *value = earlier.find(EventType::Value);
    if (!value)
        return false;
    const bool newInput = !record.inbox.isEmpty() && record.inbox.last().seq > value->seq;
    return record.recording.repliedAfter(value->seq)
           || (record.recording.reviewedAfter(value->seq) && !newInput);
}

KnownFile RunContext::knownFile(const QString &path) const
{
    KnownFile known = log.record().seenFiles.of(path);
    known.mustBeSeen = plan.strategy.takesTurns;
    known.mustKeepMost = known.mustBeSeen && log.record().serverTraits.servesSmallModels;
    if (known.mustBeSeen && !known.version.isEmpty())
        known.content = log.journal().contents().read(QByteArray::fromHex(known.version));
    return known;
}

void RunContext::flagLinks(const EffectKey &effect, const QStringList &links, const QString &file)
{
    constexpr int mostListed = 20;
    if (links.isEmpty() || recorded(effect).find(EventType::Note))
        return;
    const QString list =
        links.mid(0, mostListed).join('\n') + (links.size() > mostListed ? QString("\n…") : QString());
    const QString text = Tr::tr("%1 gives addresses that this run never saw, so they may be made up:\n%2")
                             .arg(file.isEmpty() ? Tr::tr("The answer") : file, list);
    append(Note{Note::Kind::UnseenLinks, text, UnseenLinksNote{links, file}}, effect);
}

Task<Decision> RunContext::hold(Hold hold)
{
    control.haltIfPaused();
    hold.run = log.id();
    hold.step = step();
    HeldEvent event{hold.kind(), hold.breakpoint};
    if (const auto *command = hold.as<HeldCommand>())
        event.call = command->call;
    else if (const auto *asked = hold.as<Consultation>())
        event.question = asked->question;
    append(event, hold.effect);
    log.commit();
    return control.waitFor(std::move(hold));
}

static Consultation::Choice chosenOf(const Consultation &consultation, const decision::Answer &given)
{
    const QList<Consultation::Choice> &choices = consultation.choices;
    auto chosen = std::ranges::find(choices, given.choice, &Consultation::Choice::id);
    if (chosen == choices.end() && !given.text.isEmpty())
        chosen = std::ranges::find(choices, true, &Consultation::Choice::takesText);
    return chosen == choices.end() ? choices.first() : *chosen;
}

Task<AnswerEvent> RunContext::consult(EffectKey effect, Consultation consultation)
{
    const Decision decision = co_await hold({.effect = effect, .subject = consultation});
    AnswerEvent answer{.question = consultation.question};
    if (!std::holds_alternative<decision::NoAnswer>(decision) || !consultation.skippable) {
        const auto given = decisionAs<decision::Answer>(decision);
        const Consultation::Choice chosen = chosenOf(consultation, given);
        answer = {consultation.question, given.text, consultation.topic, chosen.id, chosen.label};
        if (given.subject != consultation.subject)
            answer.subject = given.subject;
    }
    append(answer, effect);
    co_return answer;
}

} // namespace reins
