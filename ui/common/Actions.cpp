#include "ui/common/Actions.h"

#include "ui/common/FormParts.h"
#include "util/Tr.h"

#include <QAction>
#include <QToolBar>
#include <QToolButton>

namespace reins {

QList<QKeySequence> keysFor(QKeySequence::StandardKey standard, const QKeySequence &documented)
{
    QList<QKeySequence> keys = QKeySequence::keyBindings(standard);
    keys.removeAll(documented);
    keys.prepend(documented);
    return keys;
}

QToolButton *addToolButton(QToolBar *bar, QAction *action, const QString &tip)
{
    action->setToolTip(Tr::tr("%1 (%2)").arg(tip, action->shortcut().toString(QKeySequence::NativeText)));
    bar->addAction(action);
    auto *button = qobject_cast<QToolButton *>(bar->widgetForAction(action));
    button->setObjectName(action->objectName() + "Button");
    button->setAccessibleName(plainMenuText(action->text()));
    button->setFocusPolicy(Qt::TabFocus);
    // In a narrow window, the buttons that do not fit are behind this one.
    if (auto *more = bar->findChild<QToolButton *>("qt_toolbar_ext_button")) {
        more->setAccessibleName(Tr::tr("More buttons"));
        more->setFocusPolicy(Qt::TabFocus);
    }
    return button;
}

QString plainMenuText(QString text)
{
    return withoutMnemonic(std::move(text)).remove(u'…');
}

} // namespace reins
