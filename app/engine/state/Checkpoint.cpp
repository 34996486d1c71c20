#include "engine/state/Checkpoint.h"

namespace reins {

StateChange describeChange(const AgentState &before, const AgentState &after)
{
    QJsonObject values;
    for (auto value = after.values.begin(); value != after.values.end(); ++value) {
        if (before.values[value.key()] != value.value())
            values[value.key()] = value.value();
    }
    for (const QString &key : before.values.keys()) {
        if (!after.values.contains(key))
            values[key] = QJsonValue::Null;
    }
    const qsizetype first = after.history.isEmpty() ? -1 : before.history.indexOf(after.history.first());
    const qsizetype dropped = first < 0 ? before.history.size() : first;
    const qsizetype kept = sharedLength(before.history.sliced(dropped), after.history);
    return {values, dropped, kept, after.history.sliced(kept)};
}

void applyChange(AgentState &state, const StateChange &change)
{
    const QJsonObject &values = change.values;
    for (auto value = values.begin(); value != values.end(); ++value) {
        if (value.value().isNull())
            state.values.remove(value.key());
        else
            state.values[value.key()] = value.value();
    }
    state.history = state.history.mid(change.dropped, change.kept);
    state.history += change.added;
}

} // namespace reins
