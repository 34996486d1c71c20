#pragma once

#include "core/RunOptions.h"
#include "core/RunStatus.h"

#include <QDialog>

class QTabWidget;

namespace reins {

class Banner;
class CheckField;
class Engine;
class ExtrasForm;
class LimitsForm;
class ModelForm;
class OptionsForm;
class ReachForm;
class WebForm;

/// Changes a run's server, key, model, limits, grants and check. Read options() and
/// secrets() on accepted(); what the dialog does not show passes through unchanged.
class RunSettingsDialog : public QDialog
{
    Q_OBJECT

public:
    RunSettingsDialog(Engine *engine, RunOptions options, const Secrets &secrets, QWidget *parent = nullptr);

    [[nodiscard]] RunOptions options() const;
    [[nodiscard]] Secrets secrets() const;
    [[nodiscard]] ModelForm *modelForm() const { return m_model; }

    /// Turns to the setting that gets the run going again.
    void showPageFor(StopCause cause);
    /// In place of Resume.
    void offerApply();
    void showLimits();
    void showSearchProvider();

    void accept() override;

private:
    [[nodiscard]] QList<OptionsForm *> forms() const;

    RunOptions m_given;
    QTabWidget *m_tabs;
    Banner *m_problem;
    ModelForm *m_model;
    LimitsForm *m_limits;
    ReachForm *m_reach;
    WebForm *m_web;
    ExtrasForm *m_extras;
    CheckField *m_check;
};

} // namespace reins
