#include "ui/common/WindowTabs.h"

#include "ui/common/ToolButton.h"

#include <QEvent>
#include <QShortcut>
#include <QTabBar>

namespace reins {

WindowTabs::WindowTabs(QWidget *runs, const QString &title)
{
    setObjectName("windowTabs");
    setAccessibleName(tr("Open tools"));
    tabBar()->setAccessibleName(accessibleName());
    setDocumentMode(true);
    setTabBarAutoHide(true);
    // Or else Tab would go to the bar while that is hidden.
    setFocusProxy(nullptr);
    setFocusPolicy(Qt::NoFocus);
    setElideMode(Qt::ElideRight);
    addTab(runs, themedIcon("home"), title);
    connect(new QShortcut(Qt::CTRL | Qt::Key_W, this), &QShortcut::activated, this, [this] {
        if (currentIndex() > 0)
            currentWidget()->close();
    });
}

void WindowTabs::present(QWidget *tool)
{
    auto *tabs = tool->window()->findChild<WindowTabs *>();
    if (!tabs) {
        tool->show();
        return;
    }
    if (tabs->indexOf(tool) < 0) {
        const int tab = tabs->addTab(tool, tool->windowTitle().replace(u'&', "&&"));
        QToolButton *close = makeIconButton(themedIcon("cross"), tr("Close the tab (Ctrl+W)"), "closeTab");
        close->setIconSize({10, 10});
        connect(close, &QToolButton::clicked, tool, &QWidget::close);
        tabs->tabBar()->setTabButton(tab, QTabBar::RightSide, close);
        tool->installEventFilter(tabs);
    }
    tabs->setCurrentWidget(tool);
}

bool WindowTabs::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::Close)
        removeTab(indexOf(qobject_cast<QWidget *>(watched)));
    return QTabWidget::eventFilter(watched, event);
}

} // namespace reins
