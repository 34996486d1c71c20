#pragma once

#include "options/RunOptions.h"

#include <QWidget>

class QLineEdit;
class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace reins {

class ParagraphEdit;

/// An agent's name, role and goals. There may be any number of goals, each of any number of lines, and what
/// the user leaves alone comes back from agent() as it was given.
class AgentForm : public QWidget
{
    Q_OBJECT

public:
    explicit AgentForm(QWidget *parent = nullptr);

    void setAgent(const AgentProfile &agent);
    /// Leaves out blank goals.
    [[nodiscard]] AgentProfile agent() const;

    /// For a strategy that has no use for them.
    void hideNameAndRole();

signals:
    /// By the user or by setAgent().
    void changed();

private:
    ParagraphEdit *insertGoal(qsizetype position, const QString &text);
    void startGoal(qsizetype position);
    void removeGoal(ParagraphEdit *goal);
    void numberGoals();

    QLineEdit *m_name;
    ParagraphEdit *m_role;
    QScrollArea *m_scroll;
    QVBoxLayout *m_rows;
    QPushButton *m_add;
    /// Shown only for an agent that came with some.
    ParagraphEdit *m_constraints;
    QStringList m_givenConstraints;
    QList<ParagraphEdit *> m_goals;
};

} // namespace reins
