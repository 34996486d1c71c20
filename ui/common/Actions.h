#pragma once

#include <QKeySequence>

class QAction;
class QToolBar;
class QToolButton;

namespace reins {

/// The key that the manual names, and then the platform's own, which some desktops lack.
QList<QKeySequence> keysFor(QKeySequence::StandardKey standard, const QKeySequence &documented);

/// Adds a button that Tab reaches, named after the action, with the action's key at the end of its tooltip.
QToolButton *addToolButton(QToolBar *bar, QAction *action, const QString &tip);

/// A menu's text without its mnemonic and its ellipsis.
QString plainMenuText(QString text);

} // namespace reins
