#pragma once

#include "ui/approvals/HoldCard.h"

namespace reins {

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
