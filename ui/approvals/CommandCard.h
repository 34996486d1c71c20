#pragma once

#include "ui/approvals/HoldCard.h"

namespace reins {

class CommandDetails;
class ParagraphEdit;

/// A held command, with every way to answer it.
class CommandCard : public HoldCard
{
    Q_OBJECT

public:
    explicit CommandCard(const Hold &hold);

    /// Approves, or sends the rejection that the user is writing.
    void confirm() override;
    void edit() override;

private:
    enum class Mode : quint8 { Read, Edit, Reject };

    void addMainButtons();
    void addRuleButtons();
    void setMode(Mode mode);
    void approve(decision::RunCommand run);
    void sendRejection();

    Mode m_mode = Mode::Read;
    CommandDetails *m_proposed;
    /// Made when the user first edits.
    CommandDetails *m_edited = nullptr;
    ParagraphEdit *m_feedback;
    /// Each with the modes in which it shows.
    QList<std::pair<QWidget *, QList<Mode>>> m_controls;
};

} // namespace reins
