#pragma once

#include "engine/Replay.h"
#include "engine/RunRecord.h"
#include "engine/StepSetup.h"
#include "journal/Journal.h"

#include <QSet>

#include <map>

namespace reins {

/// Leaves a step when the recording has no more to say. If that is a difference, the report has it.
struct ReplayStopped : std::exception
{
};

/// One step of a recording, and what has been asked of it so far.
struct ReplayedStep
{
    /// Keeps the first difference, and throws ReplayStopped.
    [[noreturn]] void depart(const QString &effect, const QString &summary, const QString &recorded = {},
                             const QString &today = {});
    /// The same, unless the step was never finished, which explains why an effect is missing.
    [[noreturn]] void lack(const QString &effect, const QString &summary, const QString &today = {});

    Journal &journal;
    /// With all of the step's events but its checkpoint.
    const RunRecord &record;
    ReplayReport &report;
    int number = 1;
    bool finished = true;
    RunOptions options;
    StepSetup setup;
    ModelInfo model;
    Prompts prompts;
    qint64 readThrough = 0;
    /// The keys of the requests and commands that today's strategy has made.
    QSet<QString> made;
};

/// Answers a strategy from a recording, under the keys that StepEffects gave.
class ReplayEffects : public Effects
{
public:
    explicit ReplayEffects(ReplayedStep &step, QString prefix = {});

    Task<ChatReply> ask(ChatRequest request) override;
    Task<CommandOutcome> run(CommandCall call) override;
    Task<CommandOutcome> runOwn(CommandCall call) override { return run(std::move(call)); }
    Task<CommandResult> check() override;
    Task<QStringList> undoChanges(int firstStep) override;
    Task<Advice> consult(Consultation consultation) override;
    std::optional<Lessons> findLessons(const QString &goal) override;
    void keepLessons(const Lessons & /*lessons*/) override {}
    Effects &branch(const QString &name) override;
    Task<std::optional<QString>> askUser(QString question) override;
    Task<AgentProfile> confirmAgent(AgentProfile draft) override;
    Situation situation() override;
    void remember(const Memory & /*memory*/) override {}
    Task<QList<Memory>> recall(RecallQuery query) override;
    void note(const QString & /*kind*/, const QJsonObject & /*fields*/) override {}
    void pause(StopCause cause, const QString &reason) override;

    [[nodiscard]] int step() const override { return m_step.number; }
    [[nodiscard]] QList<QJsonObject> kept() const override { return m_step.record.kept; }
    [[nodiscard]] const RunOptions &options() const override { return m_step.options; }
    [[nodiscard]] const Project &project() const override { return m_step.record.project; }
    [[nodiscard]] const ModelInfo &model() const override { return m_step.model; }
    [[nodiscard]] ModelInfo modelFor(const QString &purpose) const override;
    [[nodiscard]] const QList<CommandSpec> &commands() const override { return m_step.setup.commands; }
    [[nodiscard]] const Prompts &prompts() const override { return m_step.prompts; }
    [[nodiscard]] int countTokens(const QString &text) const override;
    [[nodiscard]] std::stop_token stopToken() const override { return {}; }

private:
    QString nextKey(const QString &kind);
    /// The data of the next effect of a kind; empty if the recording has none.
    QJsonObject next(const QString &kind, EventType type);
    CommandOutcome outcomeOf(const QString &effect, CommandCall call);

    ReplayedStep &m_step;
    QString m_prefix;
    QHash<QString, int> m_counts;
    std::map<QString, std::unique_ptr<ReplayEffects>> m_branches;
};

/// As a diff shows them.
QString replayedText(const ChatRequest &request);
QString replayedText(const CommandCall &call);

} // namespace reins
