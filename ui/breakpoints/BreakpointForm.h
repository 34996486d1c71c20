#pragma once

#include "options/Breakpoint.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace reins {

/// The conditions of a new breakpoint.
class BreakpointForm : public QWidget
{
    Q_OBJECT

public:
    explicit BreakpointForm(QWidget *parent = nullptr);

signals:
    void accepted(const reins::Breakpoint &breakpoint);
    void dismissed();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void accept();

    QComboBox *m_holds;
    QComboBox *m_purpose;
    QSpinBox *m_step;
    QSpinBox *m_tokens;
    QLineEdit *m_contains;
    QCheckBox *m_afterFailure;
};

} // namespace reins
