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

KnownFile RunContext::knownFile(const QString &filename) const
{
    KnownFile known = log.record().seenFiles.of(plan.workspace.resolve(filename).value_or(QString()));
    known.mustBeSeen = plan.strategy.takesTurns;
    known.mustKeepMost = known.mustBeSeen && log.record().serverTraits.servesSmallModels;
    if (known.mustBeSeen && !known.version.isEmpty())
        known.content = log.journal().blob(QByteArray::fromHex(known.version));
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
    append(HeldEvent{hold.kind, hold.breakpoint, hold.call, hold.question}, hold.effect);
    return control.waitFor(std::move(hold));
}

static Consultation::Choice chosenOf(const Consultation &consultation, const Decision &decision)
{
    const QList<Consultation::Choice> &choices = consultation.choices;
    auto chosen = std::ranges::find(choices, decision.choice, &Consultation::Choice::id);
    if (chosen == choices.end() && !decision.text.isEmpty())
        chosen = std::ranges::find(choices, true, &Consultation::Choice::takesText);
    return chosen == choices.end() ? choices.first() : *chosen;
}

Task<AnswerEvent> RunContext::consult(EffectKey effect, Consultation consultation)
{
    const Decision decision = co_await hold({.kind = Hold::Kind::Question,
                                             .effect = effect,
                                             .question = consultation.question,
                                             .consultation = consultation});
    AnswerEvent answer{.question = consultation.question};
    if (decision.verdict != Decision::Verdict::Nobody || !consultation.skippable) {
        const Consultation::Choice chosen = chosenOf(consultation, decision);
        answer = {consultation.question, decision.text, consultation.topic, chosen.id, chosen.label};
        if (decision.subject != consultation.subject)
            answer.subject = decision.subject;
    }
    append(answer, effect);
    co_return answer;
}

} // namespace reins
