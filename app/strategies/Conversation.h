#pragma once

#include "core/Strategy.h"

namespace reins {

/// An agent's history, and requests made of it that fit the model's window.
///
/// A request is the system sections, the running summary, the history, and then recalled memories and the
/// closing sections, which change with every step. Old history leaves in large blocks, so that most of a
/// request repeats the one before and providers cache it. A reply leaves together with the results
/// of its calls.
class Conversation
{
public:
    Conversation(Effects &effects, AgentState &state);

    /// In our own token counts; less than the model's, if its server has said so.
    [[nodiscard]] int window() const;

    void setFrame(QList<Section> system, QList<Section> closing);
    /// Optional. The user's first message, which never leaves.
    void setTask(Section task);
    /// Optional. They go with every request.
    void setTools(QList<Tool> tools);

    /// Adds what the user said, and what an interrupted step did.
    void hear(const Situation &situation);
    /// Adds the latest reply, with the fields that its server wants back. Each call needs a result next.
    void addReply(const QString &label, const QString &text, const QList<ToolCall> &calls = {});
    /// With an id, this is the result of a call, which shares its room with the reply's other calls.
    void addOutcome(const CommandOutcome &outcome, const QString &callId = {}, int calls = 1);
    /// Later requests recall what is most like this thought.
    void think(const QString &thought);
    /// Indexes this step, so that it can be recalled once it has left the history.
    void rememberStep(const QString &thought, const CommandOutcome &outcome);
    /// Adds a prompt template, filled in, as the user's turn or as the result of a call.
    void tell(const QString &label, const QString &prompt, const Prompts::Values &values = {},
              const QString &callId = {});

    /// The request's own messages go last. If the server finds it too long, it is shrunk and sent again.
    Task<ChatReply> ask(ChatRequest request);
    /// Has the model review the command that it proposed, with the strategy's templates `self-review` and
    /// `reviewed`.
    Task<> reviewOwnProposal(QString strategy);

private:
    [[nodiscard]] int serverWindow() const;
    [[nodiscard]] int replyRoom() const;
    [[nodiscard]] int historyRoom(const QList<Message> &extra) const;
    [[nodiscard]] QList<Section> opening() const;
    [[nodiscard]] int asideRoom() const;
    [[nodiscard]] Section ofThisStep(const QString &label, const QString &text) const;
    Task<> fitHistory(QList<Message> extra);
    Task<> foldHistory(qsizetype messages);
    Task<QList<Section>> recalled();
    [[nodiscard]] QList<Message> compose(QList<Section> closing, const QList<Message> &extra) const;
    void shrinkWindow(const ChatRequest &request, const ChatReply &refusal);

    Effects &m_effects;
    AgentState &m_state;
    QList<Section> m_system;
    QList<Section> m_closing;
    std::optional<Section> m_task;
    QList<Tool> m_tools;
    ChatReply m_latestReply;
};

} // namespace reins
