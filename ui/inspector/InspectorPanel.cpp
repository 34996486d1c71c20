#include "ui/inspector/InspectorPanel.h"

#include "engine/Engine.h"
#include "engine/requests/RecordedBody.h"
#include "ui/breakpoints/EditScopeBox.h"
#include "ui/breakpoints/ReplyWriter.h"
#include "ui/common/Banner.h"
#include "ui/common/Labels.h"
#include "ui/common/ToolButton.h"
#include "ui/inspector/ChangesView.h"
#include "ui/inspector/LongListBox.h"
#include "ui/inspector/RequestListModel.h"
#include "ui/inspector/RequestView.h"
#include "ui/inspector/SendBar.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace reins {

InspectorPanel::InspectorPanel(Engine *engine, QWidget *parent)
    : SidePanel(parent)
    , m_engine(engine)
    , m_requests(new RequestListModel(this))
    , m_chooser(new LongListBox)
    , m_previous(makeIconButton(themedIcon("up"), tr("Previous request"), "previousRequest"))
    , m_next(makeIconButton(themedIcon("down"), tr("Next request"), "nextRequest"))
    , m_holdSwitch(new QCheckBox(tr("Hold prompts")))
    , m_problem(new Banner)
    , m_notice(new Banner)
    , m_showHeld(m_notice->addButton(tr("Show it"), "showHeld"))
    , m_showProposed(new QCheckBox(tr("Show it as proposed, before your edit")))
    , m_empty(makePlaceholder("noRequest"))
    , m_view(new RequestView(engine->dataFolder()))
    , m_changes(new ChangesView(engine))
    , m_writer(new ReplyWriter)
    , m_scope(new EditScopeBox)
    , m_sendBar(new SendBar)
{
    setObjectName("inspector");
    m_problem->setObjectName("inspectorProblem");
    m_notice->setObjectName("inspectorNotice");
    m_showProposed->setObjectName("showProposed");
    m_view->addTab(m_changes, tr("Diff"));
    m_view->showInPlaceOfReply(m_writer);

    auto *layout = new QVBoxLayout(this);
    layout->addLayout(makeHeader());
    layout->addWidget(m_problem);
    layout->addWidget(m_notice);
    layout->addWidget(m_showProposed);
    layout->addWidget(m_empty, 1);
    layout->addWidget(m_view, 1);
    layout->addWidget(m_scope);
    layout->addWidget(m_sendBar);
    connectSendBar();

    connect(m_writer, &ReplyWriter::changed, this, &InspectorPanel::refreshSendRow);
    connect(m_showHeld, &QPushButton::clicked, this, &InspectorPanel::turnToHeld);
    connect(m_showProposed, &QCheckBox::clicked, this, [this] {
        m_following = false;
        refresh();
    });
    connect(m_view, &RequestView::edited, this, [this](const ChatRequest &request) {
        m_held.edit(m_key, request);
        refreshControls();
    });
    refresh();
}

QLayout *InspectorPanel::makeHeader()
{
    m_chooser->setObjectName("requests");
    m_chooser->setAccessibleName(tr("Request"));
    m_chooser->setModel(m_requests);
    m_holdSwitch->setObjectName("holdPrompts");
    m_holdSwitch->setToolTip(tr("Each request waits here until you send it"));

    auto *header = new QHBoxLayout;
    header->setSpacing(2);
    header->addWidget(m_chooser, 1);
    header->addWidget(m_previous);
    header->addWidget(m_next);
    header->addSpacing(10);
    header->addWidget(m_holdSwitch);

    connect(m_chooser, &QComboBox::activated, this, &InspectorPanel::choose);
    connect(m_previous, &QToolButton::clicked, this, [this] { choose(m_chooser->currentIndex() - 1); });
    connect(m_next, &QToolButton::clicked, this, [this] { choose(m_chooser->currentIndex() + 1); });
    connect(m_holdSwitch, &QCheckBox::clicked, this, &InspectorPanel::setHolding);
    return header;
}

void InspectorPanel::connectSendBar()
{
    connect(m_sendBar, &SendBar::tryAgainWanted, this, &InspectorPanel::tryAgain);
    connect(m_sendBar, &SendBar::sendWanted, this, &InspectorPanel::sendHeld);
    connect(m_sendBar, &SendBar::sendAndStopWanted, this, [this] {
        setHolding(false);
        sendHeld();
    });
    connect(m_sendBar, &SendBar::revertWanted, this, [this] {
        m_held.dropEdit(m_key);
        refresh();
    });
}

void InspectorPanel::setRun(const RunSummary &run)
{
    m_run = run.id;
    m_held.setRun(run.id);
    m_requests->clear();
    m_key.clear();
    m_following = true;
    m_contextWindow = 0;
    m_loadedSeq = 0;
    m_holdSwitch->setChecked(false);
    m_problem->clear();
    m_view->setRequest({}, {}, 0);
    m_view->setReply({});
    refresh();
}

void InspectorPanel::addEvents(const QList<Event> &events)
{
    addEarlierEvents(events);
    refresh();
}

void InspectorPanel::addEarlierEvents(const QList<Event> &events)
{
    for (const Event &event : events) {
        m_contextWindow = event.contextWindow().value_or(m_contextWindow);
        if (const RunOptions *options = event.options()) {
            m_holdSwitch->setChecked(options->holdPrompts);
            m_view->setEndpoint(options->endpoint({}));
        } else if (event.is<ReplyEvent>()) {
            const QString key = requestKey(event.step, event.effect);
            m_held.dropEdit(key);
            m_writer->dropDraft(draftKey(key));
        }
    }
    m_requests->addEvents(events);
    if (m_requests->rowCount() > 0)
        m_empty->setText(tr("Reading the run…"));
}

void InspectorPanel::setHolds(const QList<Hold> &holds)
{
    m_held.setHolds(holds);
    m_requests->setHeld(m_held.keys());
    refresh();
    if (!m_held.oldestKey().isEmpty())
        emit attentionWanted();
}

void InspectorPanel::showRequest(qint64 seq)
{
    choose(m_requests->rowOfSeq(seq));
}

bool InspectorPanel::sendHeld()
{
    if (!turnToHeld())
        return false;
    const qint64 hold = m_held.find(m_key)->id;
    m_engine->decide(m_run, hold,
                     decision::SendRequest{.request = m_held.editOf(m_key),
                                           .scope = m_scope->scope(),
                                           .reply = m_writer->reply()});
    m_held.markSent(hold);
    m_requests->setHeld(m_held.keys());
    m_view->setEditable(false);
    refreshControls();
    return true;
}

bool InspectorPanel::editHeld()
{
    if (!turnToHeld())
        return false;
    m_view->editLastSection();
    return true;
}

void InspectorPanel::writeReply()
{
    if (!turnToHeld())
        return;
    m_view->turnToReply();
    m_writer->setFocus();
}

void InspectorPanel::tryAgain()
{
    const RequestRow &row = m_requests->at(m_requests->rowOf(m_key));
    emit tryAgainWanted({.run = m_run,
                         .step = row.step,
                         .title = m_chooser->currentText(),
                         .request = asSent(m_view->requestAsSent(), row.reply),
                         .contextWindow = row.contextWindow,
                         .tokenScale = row.tokenScale,
                         .reply = row.reply});
}

void InspectorPanel::choose(int row)
{
    if (row < 0 || row >= m_requests->rowCount())
        return;
    m_key = m_requests->at(row).key;
    m_following = row == m_requests->rowCount() - 1 || m_held.find(m_key) != nullptr;
    m_showProposed->setChecked(false);
    m_problem->clear();
    refresh();
}

bool InspectorPanel::turnToHeld()
{
    if (m_held.oldestKey().isEmpty())
        return false;
    m_following = true;
    refresh();
    return true;
}

void InspectorPanel::setHolding(bool hold)
{
    m_holdSwitch->setChecked(hold);
    onReady(m_engine->setHoldPrompts(m_run, hold), this, [this, hold, run = m_run](const Result<> &result) {
        if (result || run != m_run)
            return;
        m_holdSwitch->setChecked(!hold);
        m_problem->showMessage(Tone::Bad, result.error());
    });
}

void InspectorPanel::refresh()
{
    if (m_following && m_held.find(m_key) == nullptr) {
        m_key = m_held.oldestKey();
        if (m_key.isEmpty() && m_requests->rowCount() > 0)
            m_key = m_requests->at(m_requests->rowCount() - 1).key;
    }
    if (m_following)
        m_showProposed->setChecked(false);

    const int row = m_requests->rowOf(m_key);
    m_view->setTokenScale(row < 0 ? 1 : m_requests->at(row).tokenScale);
    const Hold *hold = m_held.find(m_key);
    m_view->setEditable(hold != nullptr);
    m_view->showInPlaceOfReply(hold != nullptr ? m_writer : nullptr);
    if (hold != nullptr) {
        m_loadedSeq = 0;
        const ChatRequest &proposed = HeldRequests::proposalOf(*hold);
        m_writer->setRequest(draftKey(m_key), proposed, m_requests->replyBefore(row));
        const int previous = row < 0 ? -1 : m_requests->rowOfSeq(m_requests->at(row).previousSeq);
        m_view->setCached(proposed, previous < 0 ? 0 : m_requests->at(previous).tokens);
        m_view->setReply({});
        m_view->setRequest(m_held.editOf(m_key).value_or(proposed), proposed.model, m_contextWindow);
    } else {
        m_view->setCached({}, 0);
        showRecorded();
    }
    refreshControls();
}

void InspectorPanel::refreshControls()
{
    const int row = m_requests->rowOf(m_key);
    const bool held = m_held.find(m_key) != nullptr;
    m_chooser->setCurrentIndex(row);
    m_chooser->setEnabled(m_requests->rowCount() > 0);
    m_previous->setEnabled(row > 0);
    m_next->setEnabled(row + 1 < m_requests->rowCount());
    m_holdSwitch->setEnabled(!m_run.isEmpty());
    m_showProposed->setVisible(!held && row >= 0 && m_requests->at(row).editedSeq > 0);
    m_empty->setText(m_run.isEmpty() ? tr("Start or choose a run to see every prompt that it sends.")
                                     : tr("This run has not made a request yet."));
    m_empty->setVisible(m_key.isEmpty());
    m_view->setVisible(!m_key.isEmpty());
    refreshSendRow();
    m_changes->setRequest(m_view->requestAsSent(),
                          row < 0 ? ChangesView::Bases()
                                  : ChangesView::Bases{m_run, m_requests->at(row).previousSeq,
                                                       m_requests->at(row).proposedSeq});

    const bool waiting = !m_held.oldestKey().isEmpty();
    m_showHeld->setVisible(waiting && !held);
    if (held)
        m_notice->showMessage(
            Tone::Accent,
            tr("Held until you send it. An edit lasts for this request only, unless you keep it."));
    else
        m_notice->showMessage(Tone::Warning, waiting ? tr("Another request is waiting for you.") : QString());
}

void InspectorPanel::refreshSendRow()
{
    const Hold *hold = m_held.find(m_key);
    const std::optional<ChatRequest> edit = m_held.editOf(m_key);
    m_scope->setEdit(hold, edit);
    m_sendBar->setVisible(hold != nullptr || m_requests->rowOf(m_key) >= 0);
    if (hold != nullptr)
        m_sendBar->offerHeld(edit.has_value(), m_writer->reply().has_value(), m_holdSwitch->isChecked());
    else
        m_sendBar->offerPast(m_loadedSeq > 0 && !m_loading);
}

void InspectorPanel::showRecorded()
{
    const int index = m_requests->rowOf(m_key);
    if (index < 0)
        return;
    const RequestRow &row = m_requests->at(index);
    const bool neverSent = row.editedSeq > 0 && m_showProposed->isChecked();
    const qint64 seq = neverSent ? row.proposedSeq : row.sentSeq();
    if (seq == m_loadedSeq) {
        m_view->setReply(neverSent ? std::nullopt : row.reply, neverSent ? std::nullopt : row.editedReply);
        return;
    }
    if (std::exchange(m_loading, true))
        return;
    onReady(m_engine->request(m_run, seq), this,
            [this, seq, row, run = m_run](const Result<ChatRequest> &request) {
                m_loading = false;
                if (run == m_run && m_held.find(m_key) == nullptr) {
                    m_loadedSeq = seq;
                    m_view->setRequest(request.value_or(ChatRequest()), row.model, row.contextWindow);
                    if (!request)
                        m_problem->showMessage(Tone::Bad, request.error());
                    else if (!request->foreignFields.isEmpty() || request->messages.isEmpty())
                        showRecordedBody(seq);
                }
                refresh();
            });
}

void InspectorPanel::showRecordedBody(qint64 seq)
{
    onReady(recordedBody(*m_engine, m_run, seq), this,
            [this, seq, run = m_run](const Result<QByteArray> &body) {
                if (run == m_run && seq == m_loadedSeq)
                    m_view->setRecordedBody(body.value_or(QByteArray()));
            });
}

} // namespace reins
