#pragma once

#include "engine/fork/Fork.h"

#include <QDialog>

class QButtonGroup;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace reins {

class Banner;
class CodeEditor;
class ConsentBanner;
class ParagraphEdit;
class RunSession;
class ServerKeys;
class WorkspaceField;

/// Asks where a fork begins and what is to be different, and starts it.
class ForkDialog : public QDialog
{
    Q_OBJECT

public:
    /// `step` is the last that the two are to share, or 0.
    ForkDialog(RunSession *parentRun, ServerKeys *keys, int step, QWidget *parent = nullptr);

    /// The fork keeps these edits to its requests, after those that the parent kept.
    void addEdits(const QList<LastingEdit> &edits);
    /// Closes once the fork has started.
    void accept() override;
    /// It stays open while the fork is being made.
    void reject() override;

signals:
    void forked(const QString &run);

private:
    [[nodiscard]] QWidget *makeStartChoices();
    [[nodiscard]] QWidget *makeModelRow();
    void loadPoint();
    void takePoint(const ForkPoint &point);
    void changeSettings();
    [[nodiscard]] RunOptions options() const;
    [[nodiscard]] ForkRequest::Start start() const;
    void refresh();

    RunSession *m_parent;
    ServerKeys *m_keys;
    QFormLayout *m_form;
    QSpinBox *m_step;
    QButtonGroup *m_starts;
    CodeEditor *m_reply;
    ParagraphEdit *m_task;
    ParagraphEdit *m_message;
    QLabel *m_model;
    WorkspaceField *m_workspace;
    Banner *m_problem;
    ConsentBanner *m_consent;
    QPushButton *m_settings;
    QPushButton *m_fork;
    /// The last that was read; it is of the chosen step only while m_pointStep says so.
    ForkPoint m_point;
    int m_pointStep = -1;
    /// The user's own settings, which outlast a change of step.
    std::optional<RunOptions> m_changes;
    QList<LastingEdit> m_edits;
    bool m_starting = false;
};

} // namespace reins
