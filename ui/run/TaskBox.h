#pragma once

#include "options/RunOptions.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QToolButton;

namespace reins {

class AttachmentBar;
class Banner;
class FileCompleter;
class ParagraphEdit;

/// Starts a run from a task's text, in a folder and with the choices that were last used there.
class TaskBox : public QWidget
{
    Q_OBJECT

public:
    explicit TaskBox(QString dataFolder, QWidget *parent = nullptr);

    /// What its runs begin from. If they name a workspace, that is the folder which is chosen at first.
    void setDefaults(const RunOptions &defaults);
    void focusTask();
    void showProblem(const QString &problem);
    /// Clears the box, unless it holds another task. Follow it with setDefaults().
    void noteStarted(const QString &task);

signals:
    void startWanted(const reins::RunOptions &options);
    void wizardWanted(const reins::RunOptions &options);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void layOut();
    void listFolders();
    /// The command line has given a folder, or something that must not reach a recent one.
    [[nodiscard]] bool hasGrants() const;
    void chooseFolder(const QString &folder);
    [[nodiscard]] RunOptions options() const;
    void start();
    void refresh();

    QString m_dataFolder;
    RunOptions m_defaults;
    /// The defaults, with the chosen folder and what it remembers.
    std::optional<RunOptions> m_inFolder;
    bool m_isStarting = false;
    ParagraphEdit *m_task;
    FileCompleter *m_completer;
    AttachmentBar *m_attachments;
    QComboBox *m_folder;
    QComboBox *m_strategy;
    QComboBox *m_approval;
    QCheckBox *m_hold;
    QToolButton *m_model;
    QLabel *m_remembered;
    QPushButton *m_start;
    Banner *m_problem;
};

} // namespace reins
