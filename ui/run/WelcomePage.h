#pragma once

#include "config/Examples.h"

#include <QWidget>

namespace reins {

/// Stands in the middle of the window until there is a run to show.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(QAction *newAgent, QWidget *parent = nullptr);

signals:
    void exampleChosen(const reins::Example &example);

private:
    [[nodiscard]] QWidget *makeExamples();
};

} // namespace reins
