#pragma once

#include "ui/approvals/HoldCard.h"

namespace reins {

class ParagraphEdit;

/// A consultation: a button for each choice, and a field for the one that takes text.
class ChoiceCard : public HoldCard
{
    Q_OBJECT

public:
    explicit ChoiceCard(const Hold &hold);

    /// Takes the first choice or, once something is typed, the one that takes text.
    void confirm() override;
    void edit() override;

private:
    void addChoice(const Consultation::Choice &choice);
    [[nodiscard]] QString typedText() const;

    /// Null when no choice takes text.
    ParagraphEdit *m_text = nullptr;
};

} // namespace reins
