#pragma once

#include "agent/Strategy.h"

namespace reins {

/// An agent's history, and requests made of it that fit the model's window.
///
/// A request is the system sections, the task, the running summary, and the history. All that is said goes
/// into the history, so each request is the one before plus new messages, and a server reads only those anew.
/// Old history leaves in large blocks. A reply leaves together with the results of its calls, and the user's
/// own words stay.
class Conversation
{
public:
    Conversation(Effects &effects, AgentState &state);

    /// The key in the state's values of the pictures that the user has attached.
    static constexpr QLatin1StringView attachedPictures{"pictures"};

    /// For deciding what goes in the frame. It is the model's, or less if its server has said so, and does
    /// not waver with our estimates of tokens.
    [[nodiscard]] int window() const;

    /// The system message is what all runs have in common, the project's instructions, and then what is this
    /// run's own. The closing sections go after what has happened, with this step's first request.
    void setFrame(const QList<Section> &common, const QList<Section> &own, QList<Section> closing);
    /// Optional. It ends the user's first message, which never leaves.
    void setTask(Section task);
    /// Optional. They go with every request.
    void setTools(QList<Tool> tools);

    /// Adds what the user said, and what an interrupted step did.
    void addSituation(const Situation &situation);
    /// Adds the latest reply, with the fields that its server wants back. Each call needs a result next.
    void addReply(const QString &label, const QString &text, const QList<ToolCall> &calls = {});
    /// With an id, this is the result of a call, which shares its room with the reply's other calls.
    void addOutcome(const CommandOutcome &outcome, const QString &callId = {}, int calls = 1);
    /// Later requests recall what is most like this thought.
    void setRecallQuery(const QString &thought);
    /// Indexes this step, so that it can be recalled once it has left the history.
    void rememberStep(const QString &thought, const CommandOutcome &outcome);
    /// Adds a prompt template, filled in, as the user's turn or as the result of a call.
    void addPrompt(const QString &label, const QString &prompt, const Prompts::Values &values = {},
                   const QString &callId = {});

    /// The request's own messages join the history. If the server finds it too long, it is shrunk and sent
    /// again.
    Task<ChatReply> ask(ChatRequest request);
    /// Has the model review the command that it proposed, with the strategy's templates `self-review` and
    /// `reviewed`.
    Task<> reviewOwnProposal(QString strategy);

private:
    /// In our own token counts.
    [[nodiscard]] int usableWindow() const;
    [[nodiscard]] int replyRoom() const;
    /// What the window leaves for the history.
    [[nodiscard]] int freeRoom() const;
    [[nodiscard]] int historyRoom() const;
    [[nodiscard]] QList<Section> opening() const;
    [[nodiscard]] int asideRoom() const;
    [[nodiscard]] Section ofThisStep(const QString &label, const QString &text) const;
    void add(Section section, const QString &callId);
    void addPictures(const QList<Picture> &pictures, const QString &callId);
    /// Those that the user attached, and that have left the history.
    [[nodiscard]] QList<Section> picturesOutOfView() const;
    void addResult(const CommandOutcome &outcome, const QString &callId, int room);
    /// False if the frame, or the user's latest words, leave no room.
    Task<bool> fitHistory();
    void makeRoomBesideUsersWords();
    Task<> foldHistory(qsizetype messages);
    Task<QList<Section>> recalled();
    void addClosing(const QList<Section> &memories);
    [[nodiscard]] QList<Message> compose() const;
    void shrinkWindow(const ChatRequest &request, const ChatReply &refusal);

    Effects &m_effects;
    AgentState &m_state;
    QList<Section> m_system;
    QList<Section> m_closing;
    bool m_closed = false;
    Section m_workspace;
    Section m_task;
    QList<Tool> m_tools;
    ChatReply m_latestReply;
};

} // namespace reins
