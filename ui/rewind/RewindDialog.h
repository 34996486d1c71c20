#pragma once

#include "engine/rewind/Rewind.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace reins {

class Banner;
class PathChangeModel;
class PathChangeView;
class RunSession;

/// Shows what a step did to the files, and then, before anything is written, what undoing it would do.
class RewindDialog : public QDialog
{
    Q_OBJECT

public:
    explicit RewindDialog(RunSession *session, QWidget *parent = nullptr);

    /// 0 for the latest step that changed a file.
    void showStep(int step);
    /// With `only`, that path alone is ticked.
    void preview(const RewindTarget &target, const QString &only = {});

    /// It stays open while files are being written, to report on them.
    void reject() override;

private:
    enum class Stage : quint8 { Reading, Shown, Pausing, Writing };

    QPushButton *addButton(QWidget *bar, const QString &text, const char *name,
                           const std::function<void()> &act);
    void listSteps();
    void addStepButtons();
    void addPreviewButtons();
    [[nodiscard]] int step() const;
    void load(const QFuture<Result<QList<PathChange>>> &changes, const QString &only = {});
    void explainPreview();
    void explainFork();
    [[nodiscard]] bool appliesFork() const { return m_target && m_target->scope == RewindScope::Fork; }
    void apply();
    void conclude(const Result<RewindOutcome> &outcome);
    void refresh();

    RunSession *m_session;
    PathChangeModel *m_model;
    PathChangeView *m_view;
    QComboBox *m_steps;
    QComboBox *m_conflicts;
    QLabel *m_heading;
    Banner *m_notice;
    Banner *m_problem;
    QWidget *m_stepButtons;
    QWidget *m_previewButtons;
    QList<QPushButton *> m_needChanges;
    QPushButton *m_apply = nullptr;
    /// Set while a preview is shown.
    std::optional<RewindTarget> m_target;
    Stage m_stage = Stage::Reading;
    /// Counts the lists asked for, of which only the last is shown.
    int m_asked = 0;
};

} // namespace reins
