#pragma once

#include <QDialog>

namespace reins {

class Banner;
class CodeEditor;
class Engine;
class RunSession;

/// Replays a run as it opens, and shows where today's prompts first leave the recording.
class ReplayDialog : public QDialog
{
    Q_OBJECT

public:
    explicit ReplayDialog(RunSession *session, QWidget *parent = nullptr);

private:
    void replay();
    void editTemplates();

    Engine *m_engine;
    QString m_run;
    Banner *m_verdict;
    CodeEditor *m_diff;
    QList<QPushButton *> m_actions;
};

} // namespace reins
