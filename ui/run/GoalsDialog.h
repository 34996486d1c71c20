#pragma once

#include "options/RunOptions.h"

#include <QDialog>

namespace reins {

class RunSession;

/// Changes a run's name, role and goals, or adds goals to its task. It stays open until the engine has taken
/// them.
class GoalsDialog : public QDialog
{
    Q_OBJECT

public:
    GoalsDialog(RunSession *session, const RunOptions &options, QWidget *parent);
};

} // namespace reins
