#include "engine/RunContext.h"

namespace reins {

RecordedEffect RunContext::recorded(const QString &effect) const
{
    return log.record().recording.effect(effect);
}

Event RunContext::append(EventType type, const QString &effect, QJsonObject data)
{
    data["effect"] = effect;
    return log.writer().append(type, data);
}

Task<Decision> RunContext::hold(Hold hold)
{
    control.haltIfPaused();
    hold.run = log.id();
    hold.step = step();
    QJsonObject data{{"kind", nameOf(hold.kind)}};
    if (hold.kind == Hold::Kind::Command) {
        data["name"] = hold.call.name;
        data["args"] = hold.call.args;
    } else if (hold.kind == Hold::Kind::Question) {
        data["question"] = hold.question;
    }
    append(EventType::Held, hold.effect, data);
    return control.waitFor(std::move(hold));
}

} // namespace reins
