#pragma once

#include "ui/approvals/HoldCard.h"

namespace reins {

class CodeEditor;

/// A held reply, to change before the agent acts on it.
class ReplyCard : public HoldCard
{
    Q_OBJECT

public:
    explicit ReplyCard(const Hold &hold);

    [[nodiscard]] QSize sizeHint() const override;
    void confirm() override;
    void edit() override;

private:
    void use();

    CodeEditor *m_text;
};

} // namespace reins
