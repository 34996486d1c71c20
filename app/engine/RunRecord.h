#pragma once

#include "core/Strategy.h"
#include "engine/BreakpointWatch.h"
#include "engine/LinkWatch.h"
#include "engine/LoopWatch.h"
#include "engine/Recording.h"

#include <QJsonArray>

namespace reins {

/// Where a run stands, worked out from its events alone. A live run feeds it each event as it is written and
/// a resume feeds it the stored ones, so the two cannot differ.
struct RunRecord
{
    void apply(const Event &event);

    /// The only events that `options` depends on.
    static QList<EventType> optionEvents();

    RunOptions options;
    /// Tokens by model, as that server last told them.
    QJsonObject serverWindows;
    QString windowServer;

    /// As of the last checkpoint.
    AgentState state;
    int stateVersion = 0;
    int finishedSteps = 0;
    std::optional<QString> answer;
    std::optional<QString> failedCheck;
    /// By how much the server's token counts exceed our estimates.
    double tokenScale = 1;
    /// Commands of interrupted steps that the strategy has not been told of.
    QList<CommandOutcome> interrupted;

    /// Message and Agent events that no finished step has read.
    QList<Event> inbox;
    Recording recording;
    LoopWatch loops;
    LinkWatch links;
    BreakpointWatch breakpoints;
    QList<QJsonObject> kept;
    /// Those of the last Tools event.
    QJsonArray mcpTools;
    /// Files may have been changed by a command and not yet been snapshotted.
    bool commandActedLast = false;

    qint64 tokens = 0;
    /// Of the calls whose price is known.
    double cost = 0;
    bool costKnown = true;

private:
    void applyReply(const QJsonObject &reply);
    void applyResult(const Event &event);
    void watchLinks(const Event &event);
    void applyCheckpoint(const Event &event);

    double m_latestTokenScale = 1;
};

} // namespace reins
