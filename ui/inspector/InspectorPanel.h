#pragma once

#include "ui/common/SidePanel.h"
#include "ui/inspector/HeldRequests.h"
#include "ui/inspector/PastRequest.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QToolButton;

namespace reins {

class Banner;
class ChangesView;
class EditScopeBox;
class Engine;
class ReplyWriter;
class RequestListModel;
class RequestView;
class SendBar;

/// Shows any request of a run, and edits one that is held. It follows the newest request until the user
/// chooses an older one.
class InspectorPanel : public SidePanel
{
    Q_OBJECT

public:
    explicit InspectorPanel(Engine *engine, QWidget *parent = nullptr);

    /// Edits to a held request outlast a visit to another run.
    void setRun(const RunSummary &run) override;
    void addEvents(const QList<Event> &events) override;
    void addEarlierEvents(const QList<Event> &events) override;
    void setHolds(const QList<Hold> &holds) override;

    /// Takes the seq of a Request, RequestEdited or Reply event.
    void showRequest(qint64 seq);
    /// False when no request is held.
    bool sendHeld();
    /// Puts the cursor at the end of the held request's last message. False when no request is held.
    bool editHeld();
    /// Puts the cursor where the held request's reply is written by hand.
    void writeReply();

signals:
    void tryAgainWanted(const reins::PastRequest &past);

private:
    [[nodiscard]] QLayout *makeHeader();
    void connectSendBar();

    void choose(int row);
    bool turnToHeld();
    void setHolding(bool hold);
    void refresh();
    void refreshControls();
    void refreshSendRow();
    void showRecorded();
    void showRecordedBody(qint64 seq);
    void tryAgain();
    /// Unlike a request's key, it is not shared with another run.
    [[nodiscard]] QString draftKey(const QString &key) const { return m_run + key; }

    Engine *m_engine;
    RequestListModel *m_requests;
    HeldRequests m_held;
    QString m_run;
    /// The request on show.
    QString m_key;
    bool m_following = true;
    int m_contextWindow = 0;
    /// The event whose request the view holds; 0 for a held one or none.
    qint64 m_loadedSeq = 0;
    /// One at a time, so that a fast run does not queue up reads of requests that nobody will see.
    bool m_loading = false;

    QComboBox *m_chooser;
    QToolButton *m_previous;
    QToolButton *m_next;
    QCheckBox *m_holdSwitch;
    Banner *m_problem;
    Banner *m_notice;
    QPushButton *m_showHeld;
    QCheckBox *m_showProposed;
    QLabel *m_empty;
    RequestView *m_view;
    ChangesView *m_changes;
    ReplyWriter *m_writer;
    EditScopeBox *m_scope;
    SendBar *m_sendBar;
};

} // namespace reins
