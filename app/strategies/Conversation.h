#pragma once

#include "core/Strategy.h"

namespace reins {

/// An agent's history, and requests made of it that fit the model's window.
///
/// A request is the system sections, the history, and then the closing sections, which change with every
/// step. Old history leaves in large blocks, so that most of a request repeats the one before and providers
/// cache it.
class Conversation
{
public:
    Conversation(Effects &effects, AgentState &state);

    /// In our own token counts; less than the model's, if its server has said so.
    [[nodiscard]] int window() const;

    void setFrame(QList<Section> system, QList<Section> closing);

    /// Adds what the user said, and what an interrupted step did.
    void hear(const Situation &situation);
    void addReply(const QString &label, const QString &text);
    void addOutcome(const CommandOutcome &outcome);
    /// Adds a prompt template, filled in, as the user's turn.
    void tell(const QString &label, const QString &prompt, const Prompts::Values &values = {});

    /// The request's own messages go last. If the server finds it too long, it is shrunk and sent again.
    Task<ChatReply> ask(ChatRequest request);

private:
    [[nodiscard]] int serverWindow() const;
    [[nodiscard]] int replyRoom() const;
    [[nodiscard]] int historyRoom(const QList<Message> &extra) const;
    [[nodiscard]] Section opening() const;
    [[nodiscard]] QString stepLabel(const QString &label) const;
    void fitHistory(int room);
    [[nodiscard]] QList<Message> compose(const QList<Message> &extra) const;
    void shrinkWindow(const ChatRequest &request, const ChatReply &refusal);

    Effects &m_effects;
    AgentState &m_state;
    QList<Section> m_system;
    QList<Section> m_closing;
};

} // namespace reins
