#pragma once

#include "agent/Strategy.h"
#include "engine/state/BreakpointMatcher.h"
#include "engine/state/LinkTracker.h"
#include "engine/state/LoopDetector.h"
#include "engine/state/Recording.h"
#include "engine/state/SeenFiles.h"
#include "events/Spending.h"

#include <QJsonArray>
#include <QSet>

namespace reins {

/// Where a run stands, worked out from its events alone. A live run feeds it each event as it is written and
/// a resume feeds it the stored ones, so the two cannot differ.
struct RunState
{
    enum class Program : quint8 { NotRunSinceEdit, Passed, Failed };
    /// Until it is done, a path that is seen for the first time was there before the run.
    enum class FirstSnapshot : quint8 { NotBegun, Begun, Done };

    void apply(const Event &event);

    /// Whether the run's code may have changed files since the last snapshot.
    [[nodiscard]] bool codeMayHaveActed() const { return commandActedLast || m_hadProcesses; }
    /// Whether any has outlasted its command, since the run last started or resumed.
    [[nodiscard]] bool hadProcesses() const { return m_hadProcesses; }

    /// The only events that `options` depends on.
    static QList<EventType> optionEvents();

    static EffectKey projectEffect() { return EffectKey("project"); }
    /// Its value has HEAD and its branch, by name, as another program found them.
    static EffectKey gitHeadEffect() { return EffectKey("git-head"); }
    /// Its value says whether it is done. A snapshot that ends before the first request needs none.
    static EffectKey firstSnapshotEffect() { return EffectKey("first-snapshot"); }

    RunOptions options;
    Project project;
    /// As the latest step took them to be.
    ServerTraits serverTraits;
    /// Tokens by model, as that server last told them.
    QMap<QString, int> serverWindows;
    QString windowServer;

    /// As of the last checkpoint.
    AgentState state;
    int finishedSteps = 0;
    /// The first few dozen that the agent has changed since its last answer.
    QStringList changedFiles;
    std::optional<QString> answer;
    std::optional<QString> failedCheck;
    /// By how much the server's token counts exceed our estimates.
    double tokenScale = 1;
    /// Commands of interrupted steps that the strategy has not been told of.
    QList<CommandOutcome> interrupted;

    /// Message and Agent events that no finished step has read.
    QList<Event> inbox;
    /// How many steps were finished when the user last spoke.
    int stepsBeforeMessage = 0;
    Recording recording;
    SeenFiles seenFiles;
    LoopDetector loops;
    /// The same, whatever came of each call.
    LoopDetector calls;
    Program lastProgram = Program::NotRunSinceEdit;
    /// The file that a change last left with a syntax error, unless a program has run since.
    QString brokenFile;
    LinkTracker links;
    BreakpointMatcher breakpoints;
    QList<QJsonObject> kept;
    /// The ids of those that are stored.
    QSet<QString> pictures;
    /// Those of the last Tools event.
    QJsonArray mcpTools;
    /// By their numbers: the processes that were running when the agent last heard of them.
    QMap<int, QString> processes;
    /// Files may have been changed by a command and not yet been snapshotted.
    bool commandActedLast = false;
    FirstSnapshot firstSnapshot = FirstSnapshot::NotBegun;
    /// The ids of every FolderMove.
    QSet<QString> movedFolders;

    Spending spent;

private:
    void applyMessage(const Event &event, const MessageEvent &message);
    void applyReply(const ReplyEvent &call);
    void applyResult(const EffectKey &effect);
    void applyValue(const Event &event, const QJsonValue &value);
    void applyFiles(const FilesEvent &snapshot);
    void applyCheckpoint(int step, const CheckpointEvent &checkpoint);

    double m_latestTokenScale = 1;
    bool m_hadProcesses = false;
    /// Those whose end the present step has been told of.
    QStringList m_endedProcesses;
};

} // namespace reins
