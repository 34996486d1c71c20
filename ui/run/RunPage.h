#pragma once

#include <QPointer>
#include <QWidget>

class QPushButton;
class QSplitter;
class QToolButton;

namespace reins {

class ApprovalQueue;
class AttachmentBar;
class Banner;
class BreakpointBar;
class EndBanner;
class HoldCard;
class ParagraphEdit;
class RewindTools;
class RulesBar;
class RunResumer;
class RunSession;
class ServerKeys;
class TimelineView;
class TryAgainTab;
struct PastRequest;

/// The middle of the window for one run: its timeline, what waits for the user, how it ended, and the message
/// box. Each run has its own, so nothing typed is lost on a visit to another.
class RunPage : public QWidget
{
    Q_OBJECT
    Q_MOC_INCLUDE("ui/inspector/TryAgainTab.h")

public:
    /// Takes ownership of the session.
    RunPage(RunSession *session, ServerKeys *keys, QWidget *parent = nullptr);

    [[nodiscard]] RunSession *session() const { return m_session; }
    [[nodiscard]] RewindTools *rewindTools() const { return m_rewindTools; }
    /// It could be made again from the journal with nothing lost.
    [[nodiscard]] bool isIdle() const;

    /// Ctrl+Return and Ctrl+E.
    void confirm();
    void editHeld();
    void focusMessage();
    /// Lets what is held go ahead, or resumes, and stops at the next effect or the next breakpoint.
    void advance(bool stepping);
    void addBreakpoint();
    void tryAgain(const PastRequest &past);

    /// Scrolls to a step, and selects the text there if it is in sight.
    void showStep(int step, const QString &text);

    void resume(int furtherSteps = 0);
    void stop();
    void changeGoals();
    /// Carries on with them once the user has accepted them.
    void changeSettings();
    void openFolder();

signals:
    void requestChosen(qint64 seq);
    void fileChosen(const QString &path, int line);
    void reviewWanted();
    /// For a fork: to its parent's folder.
    void applyWanted();
    void sourceChosen(qint64 seq);
    void sendPromptWanted();
    void editPromptWanted();
    void writeReplyWanted();
    /// Connect to the tab itself, which may outlast this page.
    void tryAgainOpened(reins::TryAgainTab *tries);
    void rerunWanted();
    void defaultsChanged();

private:
    void layOut(EndBanner *ending);
    void connectQueue();
    void refresh();
    void fitQueue();
    void sendMessage();
    void allowHost(const QString &host);
    void reveal(const QString &path);
    /// The agent does not know of what the user has allowed unless it is told.
    void suggestMessage(const QString &text);
    void prepareForResume();

    RunSession *m_session;
    ServerKeys *m_keys;
    TimelineView *m_timeline;
    RewindTools *m_rewindTools;
    RunResumer *m_resumer;
    ApprovalQueue *m_queue;
    QSplitter *m_splitter;
    Banner *m_problem;
    RulesBar *m_rules;
    BreakpointBar *m_breakpoints;
    ParagraphEdit *m_message;
    AttachmentBar *m_attachments;
    QToolButton *m_attach;
    QPushButton *m_send;
    /// The question that was shown when the user began the message, which is then its answer.
    QPointer<HoldCard> m_question;
};

} // namespace reins
