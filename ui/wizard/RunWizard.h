#pragma once

#include "options/RunOptions.h"

#include <QWizard>

class QTabWidget;

namespace reins {

class AgentSetupForm;
class Engine;
class AdvancedForm;
class LimitsForm;
class ModelForm;
class OptionsForm;
class SandboxForm;
class StrategyForm;
class WebForm;
class WorkspaceField;
struct Example;

/// Collects what a new run needs. Keep one instance, and start the run on accepted(): it opens again as it
/// was left, and options that it does not show pass through unchanged.
class RunWizard : public QWizard
{
    Q_OBJECT

public:
    explicit RunWizard(Engine *engine, QWidget *parent = nullptr);

    /// Replaces everything, and goes back to the first page.
    void setOptions(const RunOptions &options, const Secrets &secrets);
    [[nodiscard]] RunOptions options() const;
    /// As they were before the user changed anything.
    [[nodiscard]] const RunOptions &givenOptions() const { return m_given; }
    [[nodiscard]] Secrets secrets() const;
    [[nodiscard]] ModelForm *modelForm() const { return m_model; }

    /// Replaces what the Web and More tabs hold, and nothing else.
    void setPreferences(const RunOptions &options, const Secrets &secrets);

    /// Opens where it was left, but past the Model page unless that needs filling in.
    void openPastModel();
    /// Opens on the example, or first on the Model page if that needs filling in.
    void showExample(const Example &example);

    /// Opens on the last page, with the reason why the run did not start.
    void showProblem(const QString &problem);

    void done(int result) override;

private:
    [[nodiscard]] QList<OptionsForm *> runForms() const;
    void addPages();
    [[nodiscard]] QWidget *makeRunForm();
    [[nodiscard]] QString checkRunForm() const;

    RunOptions m_given;
    ModelForm *m_model;
    AgentSetupForm *m_agent;
    StrategyForm *m_strategy;
    WorkspaceField *m_workspace;
    LimitsForm *m_limits;
    SandboxForm *m_sandbox;
    WebForm *m_web;
    AdvancedForm *m_advanced;
    QTabWidget *m_runTabs;
};

} // namespace reins
