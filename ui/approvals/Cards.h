#pragma once

#include "ui/approvals/HoldCard.h"

namespace reins {

class AgentForm;
class ParagraphEdit;

/// A question from the agent.
class QuestionCard : public HoldCard
{
    Q_OBJECT

public:
    explicit QuestionCard(const Hold &hold);

    void confirm() override;
    void edit() override;

private:
    ParagraphEdit *m_answer;
};

/// A drafted name, role and goals to confirm.
class AgentCard : public HoldCard
{
    Q_OBJECT

public:
    explicit AgentCard(const Hold &hold);

    /// With room for the goals, which the form would otherwise scroll.
    [[nodiscard]] QSize sizeHint() const override;
    void confirm() override;
    void edit() override;

private:
    AgentForm *m_form;
};

/// Stands for a held prompt. The inspector has the user's edits, so it does the sending.
class PromptCard : public HoldCard
{
    Q_OBJECT

public:
    explicit PromptCard(const Hold &hold);

    void confirm() override { emit sendWanted(); }
    void edit() override { emit editWanted(); }

signals:
    void sendWanted();
    void editWanted();
    void writeWanted();
};

} // namespace reins
