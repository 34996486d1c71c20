#pragma once

#include <QWidget>

class QSpinBox;

namespace reins {

class ParagraphEdit;

/// The shell command that decides whether a run has reached its goal, with a line that explains it.
class CheckField : public QWidget
{
    Q_OBJECT

public:
    explicit CheckField(QWidget *parent = nullptr);

    void setCommand(const QString &command);
    [[nodiscard]] QString command() const;
    /// For a new run. Without this call there is no such field.
    void setAttempts(int attempts);
    /// 1 while there is no check.
    [[nodiscard]] int attempts() const;

private:
    ParagraphEdit *m_command;
    QSpinBox *m_attempts;
};

} // namespace reins
