#pragma once

#include "agent/Effects.h"
#include "commands/Registry.h"
#include "sandbox/Sandbox.h"
#include "support/Await.h"
#include "support/Says.h"

#include <QDir>
#include <QTemporaryDir>

namespace reins::test {

/// Runs real commands in a temporary workspace, with no engine behind them.
class CommandRig : public Effects
{
public:
    CommandRig()
        : Effects(m_info)
        , workspace(Workspace::open(outside("work"), outside("data")).value())
    {
        QDir().mkpath(outside("data"));
    }

    [[nodiscard]] QString path(const QString &name) const { return workspace.absolute(name); }
    /// A path beside the workspace.
    [[nodiscard]] QString outside(const QString &name) const { return m_folder.filePath(name); }

    [[nodiscard]] Command command(const QString &name)
    {
        if (!sandbox || !keepsSandbox) {
            sandbox = std::make_shared<Sandbox>(workspace, runOptions.sandbox, outside("data"));
            if (keepsSandbox)
                sandbox->keepFilesIn(outside("data/kept"));
        }
        sandbox->setPolicy(runOptions.sandbox);
        const QList<Command> all = makeCommands({.workspace = workspace,
                                                 .options = runOptions,
                                                 .dataFolder = outside("data"),
                                                 .sandbox = sandbox});
        return *std::ranges::find(all, name, [](const Command &command) { return command.spec.name; });
    }
    CommandResult call(const QString &name, const QJsonObject &args)
    {
        return await(command(name).run(args, *this));
    }
    CommandResult shell(const QString &text) { return call("execute_shell", {{"command", text}}); }

    Task<std::optional<QString>> askUser(QString /*question*/) override { co_return std::optional(answer); }
    void note(const Note &note) override { notes.append(note.text); }
    [[nodiscard]] std::stop_token stopToken() const override { return stop.get_token(); }

    Task<ChatReply> ask(ChatRequest /*request*/) override { unexpectedEffect(); }
    Task<CommandOutcome> run(CommandCall /*call*/) override { unexpectedEffect(); }
    Task<AgentProfile> confirmAgent(AgentProfile /*draft*/) override { unexpectedEffect(); }
    void remember(const Memory & /*memory*/) override { unexpectedEffect(); }
    Task<QList<Memory>> recall(RecallQuery /*query*/) override { unexpectedEffect(); }
    [[nodiscard]] QList<QJsonObject> kept() const override { unexpectedEffect(); }
    Task<CommandOutcome> runOwn(CommandCall /*call*/) override { unexpectedEffect(); }
    Task<CommandResult> check() override { unexpectedEffect(); }
    Task<std::optional<QStringList>> undoChanges(int /*firstStep*/) override { unexpectedEffect(); }
    Task<ConsultationAnswer> consult(Consultation /*consultation*/) override { unexpectedEffect(); }
    std::optional<Lessons> findLessons(const QString & /*goal*/) override { unexpectedEffect(); }
    void keepLessons(const Lessons & /*lessons*/) override { unexpectedEffect(); }
    Effects &branch(const QString & /*name*/) override { unexpectedEffect(); }
    Situation situation() override { unexpectedEffect(); }
    void pause(StopCause /*cause*/, const QString & /*reason*/) override { unexpectedEffect(); }

private:
    [[noreturn]] static void unexpectedEffect() { qFatal("A command used an effect that the rig lacks."); }

    QTemporaryDir m_folder;
    Prompts m_prompts;
    StepInfo m_info{.prompts = m_prompts};

public:
    Workspace workspace;
    RunOptions &runOptions = m_info.options;
    std::stop_source stop;
    std::optional<QString> answer;
    QStringList notes;
    /// Otherwise each command gets a new one.
    bool keepsSandbox = false;
    std::shared_ptr<Sandbox> sandbox;
};

} // namespace reins::test
