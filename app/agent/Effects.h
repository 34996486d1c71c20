#pragma once

#include "agent/Command.h"
#include "agent/Consultation.h"
#include "agent/Lessons.h"
#include "agent/Memory.h"
#include "agent/Note.h"
#include "agent/Project.h"
#include "agent/RunStatus.h"
#include "options/RunOptions.h"
#include "prompts/Prompts.h"

#include <QDateTime>

namespace reins {

/// What became of a proposed command.
struct CommandOutcome
{
    enum class Kind : quint8 { Ran, Rejected, ReviewRequested };

    Kind kind = Kind::Ran;
    /// With its real name, and the arguments as the user left them.
    CommandCall call;
    bool edited = false;
    /// For a rejection, the output is the user's feedback.
    CommandResult result;
    /// How many times running the same thing has now happened.
    int repeats = 1;
};

/// What can change between steps.
struct Situation
{
    QDateTime now;
    int stepsLeft = 0;
    std::optional<double> budgetLeft;
    /// What the user has said since the last step.
    QStringList messages;
    /// Set when the user has changed the name, role or goals.
    std::optional<AgentProfile> agent;
    /// Commands that ran in a step that could not be carried on.
    QList<CommandOutcome> interrupted;
    /// The output of the user's check, when the agent said it had finished and the check failed.
    std::optional<QString> failedCheck;
    /// For a small model: the files that it has changed since its last answer, and what is plainly not done.
    QStringList changedFiles;
    QStringList gaps;
    /// For a small model that has begun to repeat itself: the command that would carry the loop on.
    QString loopingCommand;
    /// Those that came with the messages.
    QList<Picture> pictures;
    /// By their numbers: the processes that have ended without the agent knowing, each with a sentence on
    /// how.
    QMap<QString, QString> endedProcesses;
};

/// What holds still while a step runs.
struct StepInfo
{
    const Prompts &prompts;
    int number = 1;
    RunOptions options;
    Project project;
    ModelInfo model;
    /// The run's other models too, by the name that the options give.
    QHash<QString, ModelInfo> models;
    QList<CommandSpec> commands;
    std::function<int(const QString &encoding, const QString &text)> countTokens;
};

/// The only way from a strategy or a command to the world. Each effect is journaled, so that a step run again
/// gets the same answers. When the run must pause or fail, an effect throws Halt; let that pass.
class Effects
{
public:
    /// The info must outlive it.
    explicit Effects(const StepInfo &info)
        : m_info(info)
    {
    }
    virtual ~Effects() = default;
    Q_DISABLE_COPY_MOVE(Effects)

    virtual Task<ChatReply> ask(ChatRequest request) = 0;
    virtual Task<CommandOutcome> run(CommandCall call) = 0;
    /// For a command that the strategy chose, and not its model: it need not be on offer, and is no sign of a
    /// loop.
    virtual Task<CommandOutcome> runOwn(CommandCall call) = 0;
    /// Runs the user's check. It passes when there is none.
    virtual Task<CommandResult> check() = 0;
    /// Puts back the files that commands have changed from a step on, but not one that the user has edited
    /// since. Gives the paths that were put back. Where the user has files of their own, it asks first, and
    /// gives nothing unless they agree.
    virtual Task<std::optional<QStringList>> undoChanges(int firstStep) = 0;
    virtual Task<ConsultationAnswer> consult(Consultation consultation) = 0;
    /// The prompt library's entry for a goal like this one.
    virtual std::optional<Lessons> findLessons(const QString &goal) = 0;
    virtual void keepLessons(const Lessons &lessons) = 0;
    /// Effects for work that goes on beside other work, with keys of their own. A step awaits all that it
    /// starts; once one effect has thrown Halt, those that are held or not yet begun throw it too.
    virtual Effects &branch(const QString &name) = 0;
    /// Gives nothing when nobody is there to answer.
    virtual Task<std::optional<QString>> askUser(QString question) = 0;
    /// Lets the user correct a drafted agent.
    virtual Task<AgentProfile> confirmAgent(AgentProfile draft) = 0;
    virtual Situation situation() = 0;
    /// A page is also listed among the run's sources, with its text.
    virtual void remember(const Memory &memory) = 0;
    /// The best matches first.
    virtual Task<QList<Memory>> recall(RecallQuery query) = 0;
    /// Adds a note to the timeline.
    virtual void note(const Note &note) = 0;
    /// Pauses the run here, or with StopCause::Unachieved fails it, and returns once the user has resumed it.
    virtual void pause(StopCause cause, const QString &reason) = 0;

    // For commands, which must see the run as it is now.
    /// What the commands so far have asked to keep, oldest first.
    [[nodiscard]] virtual QList<QJsonObject> kept() const { return {}; }
    /// The user may have allowed a host, or taken one back, since the step began.
    [[nodiscard]] virtual ApprovalRules presentRules() const { return options().approval; }
    /// For a path that Workspace::resolve() gave.
    [[nodiscard]] virtual KnownFile knownFile(const QString & /*path*/) const { return {}; }
    [[nodiscard]] virtual std::stop_token stopToken() const { return {}; }

    [[nodiscard]] int step() const { return m_info.number; }
    [[nodiscard]] const RunOptions &options() const { return m_info.options; }
    [[nodiscard]] const Project &project() const { return m_info.project; }
    [[nodiscard]] const ModelInfo &model() const { return m_info.model; }
    [[nodiscard]] ModelInfo modelFor(const QString &purpose) const
    {
        const QString name = options().modelFor(purpose, traitsOf(purpose).model.value_or(ModelTier::Main));
        return name == options().model ? model() : m_info.models.value(name);
    }
    [[nodiscard]] const QList<CommandSpec> &commands() const { return m_info.commands; }
    [[nodiscard]] CommandTraits traitsOf(const QString &command) const
    {
        return traitsIn(commands(), command);
    }
    [[nodiscard]] const Prompts &prompts() const { return m_info.prompts; }
    [[nodiscard]] int countTokens(const QString &text) const
    {
        return m_info.countTokens(model().encoding, text);
    }

    [[nodiscard]] Section section(const QString &label, const QString &text) const
    {
        const QString name = prompts().templateOf(text);
        return {.label = label,
                .text = text,
                .tokens = countTokens(text),
                .origin = {name, prompts().ownerOf(name)}};
    }

private:
    const StepInfo &m_info;
};

} // namespace reins
