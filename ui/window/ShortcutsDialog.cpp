#include "ui/window/ShortcutsDialog.h"

#include "ui/common/Actions.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QMenuBar>
#include <QTreeWidget>

namespace reins {

static void listShortcutsOf(const QMenu *menu, QTreeWidget *list)
{
    auto *group = new QTreeWidgetItem(list, {plainMenuText(menu->title())});
    QFont bold;
    bold.setBold(true);
    group->setFont(0, bold);
    for (const QAction *action : menu->actions()) {
        if (action->shortcut().isEmpty())
            continue;
        group->addChild(new QTreeWidgetItem(QStringList{plainMenuText(action->text()),
                                                        action->shortcut().toString(QKeySequence::NativeText),
                                                        action->whatsThis()}));
    }
}

ShortcutsDialog::ShortcutsDialog(const QMenuBar *menus, QWidget *parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Keyboard Shortcuts"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto *list = new QTreeWidget;
    list->setObjectName("shortcutList");
    list->setAccessibleName(windowTitle());
    list->setHeaderLabels({tr("Action"), tr("Key"), tr("Where")});
    list->setRootIsDecorated(false);
    list->setItemsExpandable(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const QAction *title : menus->actions())
        listShortcutsOf(title->menu(), list);
    list->expandAll();

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(list);
    layout->addWidget(buttons);
    resize(560, 640);
}

} // namespace reins
