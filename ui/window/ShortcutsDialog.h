#pragma once

#include <QDialog>

class QMenuBar;

namespace reins {

/// Lists every key of the menus as they are, so it cannot go out of date. It deletes itself when closed.
class ShortcutsDialog : public QDialog
{
    Q_OBJECT

public:
    ShortcutsDialog(const QMenuBar *menus, QWidget *parent);
};

} // namespace reins
