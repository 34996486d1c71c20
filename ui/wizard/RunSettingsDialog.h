#pragma once

#include "agent/RunStatus.h"
#include "options/RunOptions.h"

#include <QDialog>

class QTabWidget;

namespace reins {

class Banner;
class CheckField;
class Engine;
class AdvancedForm;
class LimitsForm;
class ModelForm;
class OptionsForm;
class SandboxForm;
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
    SandboxForm *m_sandbox;
    WebForm *m_web;
    AdvancedForm *m_advanced;
    CheckField *m_check;
};

} // namespace reins
