#pragma once

#include <QWidget>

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

private:
    ParagraphEdit *m_command;
};

} // namespace reins
