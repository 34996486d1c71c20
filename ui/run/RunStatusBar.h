#pragma once

#include <QStatusBar>

class QLabel;

namespace reins {

class RunSession;

/// The shown run's model, step, tokens and cost, and what its code may reach.
class RunStatusBar : public QStatusBar
{
    Q_OBJECT

public:
    explicit RunStatusBar(QWidget *parent = nullptr);

    void showRun(const RunSession &session);

private:
    QLabel *m_label;
};

} // namespace reins
