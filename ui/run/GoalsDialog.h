#pragma once

#include "core/RunOptions.h"

#include <QDialog>

namespace reins {

class RunSession;

/// Changes a run's name, role and goals. It stays open until the engine has taken them.
class GoalsDialog : public QDialog
{
    Q_OBJECT

public:
    GoalsDialog(RunSession *session, const AgentProfile &agent, QWidget *parent);
};

} // namespace reins
