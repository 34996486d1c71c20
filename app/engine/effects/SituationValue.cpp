#include "engine/effects/SituationValue.h"

#include "engine/effects/GapsInWork.h"
#include "sandbox/Sandbox.h"
#include "util/JsonFields.h"
#include "util/System.h"

namespace reins {

SituationValue SituationValue::read(const RunContext &run, const ServerTraits &server)
{
    const RunState &record = run.log.record();
    const qint64 stepsLeft = run.options().lastStep(record.stepsBeforeMessage) - run.step() + 1;
    Situation situation{.now = currentTimeWithOffset(),
                        .stepsLeft =
                            static_cast<int>(std::min<qint64>(stepsLeft, std::numeric_limits<int>::max()))};
    if (run.options().budget > 0)
        situation.budgetLeft = run.options().budget - record.spent.cost;
    for (const auto &[number, command] : record.processes.asKeyValueRange()) {
        constexpr qsizetype longestTitle = 80;
        const std::shared_ptr<RunningJob> job = run.plan.sandbox->processes().job(number);
        if (const QString ending = job ? endingOf(*job) : QString("It ended when the run stopped.");
            !ending.isEmpty())
            situation.endedProcesses.insert(QString::number(number),
                                            ending + " It was: " + command.simplified().left(longestTitle));
    }
    if (server.servesSmallModels) {
        situation.loopingCommand = record.calls.nextCommand();
        situation.gaps = gapsInWork(run);
        situation.changedFiles = record.changedFiles;
    }
    return {situation, record.inbox.isEmpty() ? 0 : record.inbox.last().seq};
}

static void describe(JsonFields &json, SituationValue &value)
{
    Situation &situation = value.situation;
    QString now = json.isReading() ? QString() : situation.now.toString(Qt::ISODate);
    json.field("now", now);
    if (json.isReading())
        situation.now = QDateTime::fromString(now, Qt::ISODate);
    json.field("steps_left", situation.stepsLeft);
    json.field("budget_left", situation.budgetLeft);
    json.ifSet("looping", situation.loopingCommand);
    json.ifSet("gaps", situation.gaps);
    json.ifSet("changed_files", situation.changedFiles);
    json.ifSet("ended_processes", situation.endedProcesses);
    json.field("read_through", value.readThrough);
}

QJsonValue SituationValue::toJson() const
{
    return toJsonValue(*this);
}

SituationValue SituationValue::fromJson(const QJsonValue &json)
{
    return fromJsonValue<SituationValue>(json).value_or(SituationValue());
}

} // namespace reins
