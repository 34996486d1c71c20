#pragma once

#include "agent/Lessons.h"

#include <QWidget>

class QPlainTextEdit;

namespace reins {

/// The fields of one entry of the prompt library.
class EntryForm : public QWidget
{
    Q_OBJECT

public:
    EntryForm();

    void setEntry(const Lessons &entry);
    [[nodiscard]] Lessons entry() const;
    [[nodiscard]] bool isEdited() const { return entry() != m_shown; }

signals:
    void changed();

private:
    QPlainTextEdit *addField(const QString &label, const QString &name, int stretch);

    Lessons m_shown;
    QPlainTextEdit *m_goal;
    QPlainTextEdit *m_prompt;
    QPlainTextEdit *m_constraints;
    QPlainTextEdit *m_tips;
};

} // namespace reins
