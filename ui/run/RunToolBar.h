#pragma once

#include <QPointer>
#include <QToolBar>

class QLabel;
class QMenu;

namespace reins {

class RunPage;

/// The shown run's title, and the actions on it.
class RunToolBar : public QToolBar
{
    Q_OBJECT

public:
    /// Puts every action in the menu too, with its key.
    explicit RunToolBar(QMenu *menu, QWidget *parent = nullptr);

    /// Null for none.
    void setPage(RunPage *page);

private:
    QAction *addRunAction(const QString &name, const QString &icon, const QString &text,
                          const std::function<void(RunPage &)> &act);
    void refresh();

    QMenu *m_menu;
    QPointer<RunPage> m_page;
    QLabel *m_title;
    QAction *m_confirm;
    QAction *m_edit;
    QAction *m_tell;
    QAction *m_resume;
    QAction *m_pause;
    QAction *m_stop;
    QAction *m_step;
    QAction *m_continue;
    QAction *m_breakpoint;
    QAction *m_goals;
    QAction *m_settings;
    QAction *m_rerun;
    QAction *m_folder;
    QAction *m_rewind;
    QAction *m_fork;
    QAction *m_apply;
    QAction *m_replay;
};

} // namespace reins
