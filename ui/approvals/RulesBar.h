#pragma once

#include "options/RunOptions.h"

#include <QToolBar>

namespace reins {

/// Lists the commands and hosts that are always allowed; a click takes one back. It is hidden while there are
/// none.
class RulesBar : public QToolBar
{
    Q_OBJECT

public:
    explicit RulesBar(QWidget *parent = nullptr);

    void setRules(const ApprovalRules &rules);

signals:
    void changeWanted(const reins::ApprovalRules &rules);

private:
    void addRule(const QString &name, QStringList ApprovalRules::*list, const QString &tip);

    ApprovalRules m_rules;
    QList<QAction *> m_allowed;
};

} // namespace reins
