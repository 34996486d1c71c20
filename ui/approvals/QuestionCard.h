#pragma once

#include "ui/approvals/HoldCard.h"

namespace reins {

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

} // namespace reins
