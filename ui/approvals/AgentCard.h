#pragma once

#include "ui/approvals/HoldCard.h"

namespace reins {

class AgentForm;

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

} // namespace reins
