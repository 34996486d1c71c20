#pragma once

#include "options/Breakpoint.h"
#include "prompts/LastingEdit.h"

#include <QWidget>

class QListWidget;
class QToolButton;

namespace reins {

class BreakpointForm;
class RunSession;

/// A run's breakpoints and lasting edits, to add to and take back. It is hidden while there are none.
class BreakpointBar : public QWidget
{
    Q_OBJECT

public:
    explicit BreakpointBar(RunSession *session, QWidget *parent = nullptr);

    /// Takes the keyboard.
    void openForm();

signals:
    /// Step and Continue.
    void advanceWanted(bool stepping);
    void focusReleased();

private:
    void refresh();
    void fillList();
    void closeForm();
    void add(const Breakpoint &breakpoint);
    void removeChosen();

    RunSession *m_session;
    QList<Breakpoint> m_breakpoints;
    QList<LastingEdit> m_edits;
    QListWidget *m_list;
    BreakpointForm *m_form;
    QToolButton *m_step;
    QToolButton *m_continue;
    QToolButton *m_remove;
};

} // namespace reins
