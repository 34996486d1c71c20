#include "ui/approvals/RulesBar.h"

#include "ui/common/Theme.h"

#include <QLabel>

namespace reins {

RulesBar::RulesBar(QWidget *parent)
    : QToolBar(parent)
{
    setObjectName("rules");
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({12, 12});
    addWidget(new QLabel(tr("Always allowed:")));
    hide();
}

void RulesBar::setRules(const ApprovalRules &rules)
{
    if (std::exchange(m_rules, rules).allow == rules.allow)
        return;
    qDeleteAll(std::exchange(m_allowed, {}));
    for (const QString &command : rules.allow) {
        QAction *action = addAction(themedIcon("cross"), command);
        action->setToolTip(tr("Ask about this command again"));
        QWidget *button = widgetForAction(action);
        button->setObjectName("revoke_" + command);
        button->setAccessibleName(tr("Ask about %1 again").arg(command));
        button->setFocusPolicy(Qt::TabFocus);
        m_allowed.append(action);
        connect(action, &QAction::triggered, this, [this, command] {
            ApprovalRules fewer = m_rules;
            fewer.allow.removeAll(command);
            emit changeWanted(fewer);
        });
    }
    setVisible(!rules.allow.isEmpty());
}

} // namespace reins
