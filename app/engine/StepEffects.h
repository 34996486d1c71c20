#pragma once

#include "engine/CommandGate.h"
#include "engine/Recall.h"

namespace reins {

/// What holds for the whole of one step.
struct StepContext
{
    RunContext &run;
    ModelGate &modelGate;
    CommandGate &commandGate;
    Recall &recall;
    Snapshots &snapshots;
    RunOptions options;
    ModelInfo model;
    QList<CommandSpec> commands;
    /// The last of the user's events that the strategy was given.
    qint64 readThrough = 0;
};

/// Gives each effect of a step, or of a command in it, its key, and sends it to its gate. Keys count each
/// kind apart ("step.0", "command.0"), so that an effect which is skipped on resume shifts no other.
class StepEffects : public Effects
{
public:
    explicit StepEffects(StepContext &step, QString prefix = {});

    Task<ChatReply> ask(ChatRequest request) override;
    Task<CommandOutcome> run(CommandCall call) override;
    Task<CommandOutcome> runOwn(CommandCall call) override;
    Task<CommandResult> check() override;
    Task<QStringList> undoChanges(int firstStep) override;
    Task<Advice> consult(Consultation consultation) override;
    std::optional<Lessons> findLessons(const QString &goal) override;
    void keepLessons(const Lessons &lessons) override;
    Effects &branch(const QString &name) override;
    Task<std::optional<QString>> askUser(QString question) override;
    Task<AgentProfile> confirmAgent(AgentProfile draft) override;
    Situation situation() override;
    void remember(const Memory &memory) override;
    Task<QList<Memory>> recall(RecallQuery query) override;
    void note(const QString &kind, const QJsonObject &fields) override;
    void pause(StopCause cause, const QString &reason) override;

    [[nodiscard]] int step() const override { return m_run.step(); }
    [[nodiscard]] QList<QJsonObject> kept() const override { return m_run.log.record().kept; }
    [[nodiscard]] const RunOptions &options() const override { return m_step.options; }
    [[nodiscard]] ApprovalRules presentRules() const override { return m_run.options().approval; }
    [[nodiscard]] KnownFile knownFile(const QString &filename) const override
    {
        return m_run.knownFile(filename);
    }
    [[nodiscard]] const Project &project() const override { return m_run.log.record().project; }
    [[nodiscard]] const ModelInfo &model() const override { return m_step.model; }
    [[nodiscard]] ModelInfo modelFor(const QString &purpose) const override;
    [[nodiscard]] const QList<CommandSpec> &commands() const override { return m_step.commands; }
    [[nodiscard]] const Prompts &prompts() const override { return m_run.plan.prompts; }
    [[nodiscard]] int countTokens(const QString &text) const override;
    [[nodiscard]] std::stop_token stopToken() const override { return m_run.control.stopToken(); }

private:
    QString nextKey(const QString &kind);
    Task<CommandOutcome> propose(QString effect, CommandCall call, bool own);
    QJsonObject readSituation(const QString &effect);

    StepContext &m_step;
    RunContext &m_run;
    QString m_prefix;
    QHash<QString, int> m_counts;
    std::map<QString, std::unique_ptr<StepEffects>> m_branches;
};

/// From the value that a step read. `readThrough` is the last of the user's events that it has been given.
Situation situationFrom(const QJsonObject &value, const RunRecord &record, qint64 &readThrough);
CommandResult resultOfCheck(const CommandOutcome &outcome);

} // namespace reins
