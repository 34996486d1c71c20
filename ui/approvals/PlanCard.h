#pragma once

#include "ui/approvals/HoldCard.h"

namespace reins {

class Banner;
class CodeEditor;
class ParagraphEdit;

/// A graph's plan, to run, have explained, edit or send back. The engine checks an edit, and holds the plan
/// again with its faults.
class PlanCard : public HoldCard
{
    Q_OBJECT

public:
    explicit PlanCard(const Hold &hold);

    [[nodiscard]] QSize sizeHint() const override;
    void confirm() override;
    void edit() override;

private:
    void setEditing(bool editing);
    void choose(const QString &choice);

    Banner *m_faults;
    CodeEditor *m_editor;
    ParagraphEdit *m_feedback;
    QPushButton *m_edit = nullptr;
    QPushButton *m_check = nullptr;
};

} // namespace reins
