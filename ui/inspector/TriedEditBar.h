#pragma once

#include "events/Hold.h"

#include <QWidget>

class QPushButton;

namespace reins {

class TemplateSaver;

/// What can be done with an edit to a past request: take it back, fork with it, put it to a trial, or save
/// its wording.
class TriedEditBar : public QWidget
{
    Q_OBJECT

public:
    /// The options are those of the request's run.
    TriedEditBar(const ChatRequest &original, const RunOptions &options, const QString &dataFolder,
                 QWidget *parent = nullptr);

    void setEdited(const ChatRequest &edited);

signals:
    void revertWanted();
    void forkWanted(const QList<reins::LastingEdit> &edits);
    void trialWanted(const QList<reins::LastingEdit> &edits);

private:
    void saveTemplates();

    /// The original, as if it were held.
    HeldRequest m_held;
    ChatRequest m_edited;
    QPushButton *m_revert;
    QPushButton *m_fork;
    QPushButton *m_trial;
    QPushButton *m_save;
    TemplateSaver *m_saver;
};

} // namespace reins
