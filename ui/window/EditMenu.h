#pragma once

#include <QMenu>
#include <QPointer>

namespace reins {

/// Undo, Cut, Paste and the like, for whichever widget of the window has the keyboard. The widgets handle
/// these keys themselves, so the menu only shows them, and presses them for the user.
class EditMenu : public QMenu
{
    Q_OBJECT

public:
    explicit EditMenu(QWidget *window);

private:
    /// What a widget can do just now.
    struct Abilities
    {
        bool undo = false;
        bool redo = false;
        bool cut = false;
        bool copy = false;
        bool paste = false;
        bool selectAll = false;
    };

    static Abilities abilitiesOf(const QWidget *widget);
    void addEdit(const QString &name, const QString &text, QKeySequence::StandardKey key,
                 bool Abilities::*needs);

    /// The menu bar has the keyboard while it is worked by keys.
    QPointer<QWidget> m_target;
};

} // namespace reins
