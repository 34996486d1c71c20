#pragma once

#include <QTabWidget>

namespace reins {

/// The body of the window: the runs, and a tab for each wide tool that is open. Its bar shows only then.
class WindowTabs : public QTabWidget
{
    Q_OBJECT

public:
    WindowTabs(QWidget *runs, const QString &title);

    /// Turns to a widget's tab in its own window, which it gets if it has none. It loses the tab on closing.
    static void present(QWidget *tool);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
};

} // namespace reins
