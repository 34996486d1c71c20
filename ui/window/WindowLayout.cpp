#include "ui/window/WindowLayout.h"

#include "ui/settings/WindowSettings.h"

#include <QScreen>
#include <QSplitter>
#include <QStyle>
#include <QTabWidget>

namespace reins {

static constexpr QSize standardWindowSize(1280, 720);

static bool hasRoomForStandardSize(const QWidget *window)
{
    const QSize titleBar(0, window->style()->pixelMetric(QStyle::PM_TitleBarHeight));
    const QSize room = window->screen()->availableSize() - titleBar;
    return room.expandedTo(standardWindowSize) == room;
}

/// Unlike its place or its title, this outlasts a new panel and a change of language.
static QString layoutNameOf(const QWidget *panel)
{
    return QString::fromLatin1(panel->metaObject()->className()).section("::", -1);
}

WindowLayout::WindowLayout(QWidget *window, const QList<QSplitter *> &columns, QTabWidget *side,
                           QString dataFolder)
    : QObject(window)
    , m_window(window)
    , m_side(side)
    , m_dataFolder(std::move(dataFolder))
{
    const WindowSettings saved(m_dataFolder);
    const auto keep = [&](const QString &name, QSplitter *splitter) {
        m_splits.append({"layout/" + name, splitter, splitter->saveState()});
        splitter->restoreState(saved.value(m_splits.constLast().key).toByteArray());
    };
    for (QSplitter *splitter : columns)
        keep(splitter->objectName(), splitter);
    for (int tab = 0; tab < side->count(); ++tab) {
        const QString name = layoutNameOf(side->widget(tab));
        for (int number = 1; QSplitter * splitter : side->widget(tab)->findChildren<QSplitter *>())
            keep(name + QString::number(number++), splitter);
        if (side->isTabVisible(tab) && name == saved.value("layout/panel").toString())
            side->setCurrentIndex(tab);
    }
    if (!window->restoreGeometry(saved.value("layout/geometry").toByteArray()))
        window->resize(standardWindowSize);
}

void WindowLayout::maximiseIfCramped()
{
    if (m_window->size() == standardWindowSize && !hasRoomForStandardSize(m_window))
        m_window->setWindowState(m_window->windowState() | Qt::WindowMaximized);
}

void WindowLayout::save() const
{
    WindowSettings saved(m_dataFolder);
    saved.setValue("layout/geometry", m_window->saveGeometry());
    saved.setValue("layout/panel", layoutNameOf(m_side->currentWidget()));
    for (const Split &split : m_splits)
        saved.setValue(split.key, split.splitter->saveState());
}

void WindowLayout::reset()
{
    // Whoever maximised the window wants it to stay so.
    if (!m_window->isMaximized() && !m_window->isFullScreen() && hasRoomForStandardSize(m_window))
        m_window->resize(standardWindowSize);
    for (const Split &split : std::as_const(m_splits))
        split.splitter->restoreState(split.standard);
    m_side->setCurrentIndex(0);
}

} // namespace reins
