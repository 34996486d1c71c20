#include "engine/state/Checkpoint.h"

#include <ranges>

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
    const qsizetype kept =
        std::ranges::mismatch(before.history | std::views::drop(dropped), after.history).in2
        - after.history.begin();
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
    // In place, since a copy of a long history at every step adds up. An imported run may give any numbers.
    QList<Message> &history = state.history;
    history.remove(0, std::clamp<qsizetype>(change.dropped, 0, history.size()));
    const qsizetype kept = std::clamp<qsizetype>(change.kept, 0, history.size());
    history.remove(kept, history.size() - kept);
    history += change.added;
}

} // namespace reins
