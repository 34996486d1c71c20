#include "ui/approvals/RulesBar.h"

#include "ui/common/Theme.h"

#include <QLabel>
#include <QTextDocument>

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
    const ApprovalRules before = std::exchange(m_rules, rules);
    if (before.allow == rules.allow && before.allowHosts == rules.allowHosts
        && before.allowExactly == rules.allowExactly)
        return;
    qDeleteAll(std::exchange(m_allowed, {}));
    for (const QString &command : rules.allow)
        addRule(command, &ApprovalRules::allow, tr("Ask about %1 again").arg(command));
    for (const QString &host : rules.allowHosts)
        addRule(host, &ApprovalRules::allowHosts, tr("Stop allowing %1").arg(host));
    for (const QString &command : rules.allowExactly)
        addRule(command, &ApprovalRules::allowExactly, tr("Ask about %1 again").arg(command));
    setVisible(!m_allowed.isEmpty());
}

void RulesBar::addRule(const QString &name, QStringList ApprovalRules::*list, const QString &tip)
{
    QAction *action =
        addAction(themedIcon("cross"),
                  fontMetrics().elidedText(name.simplified(), Qt::ElideRight, 240).replace(u'&', "&&"));
    action->setToolTip(Qt::convertFromPlainText(tip));
    QWidget *button = widgetForAction(action);
    button->setObjectName("revoke_" + name);
    button->setAccessibleName(tip);
    button->setFocusPolicy(Qt::TabFocus);
    m_allowed.append(action);
    connect(action, &QAction::triggered, this, [this, name, list] {
        ApprovalRules fewer = m_rules;
        (fewer.*list).removeAll(name);
        emit changeWanted(fewer);
    });
}

} // namespace reins
