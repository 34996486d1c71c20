#include "ui/run/RunPage.h"

#include "options/Stepping.h"
#include "session/RunSession.h"
#include "session/ServerKeys.h"
#include "ui/approvals/ApprovalQueue.h"
#include "ui/approvals/HoldCard.h"
#include "ui/approvals/QuestionCard.h"
#include "ui/approvals/RulesBar.h"
#include "ui/breakpoints/BreakpointBar.h"
#include "ui/common/FindBar.h"
#include "ui/common/ParagraphEdit.h"
#include "ui/common/ToolButton.h"
#include "ui/common/WindowTabs.h"
#include "ui/inspector/TryAgainTab.h"
#include "ui/rewind/RewindTools.h"
#include "ui/run/AttachmentBar.h"
#include "ui/run/EndBanner.h"
#include "ui/run/FileCompleter.h"
#include "ui/run/GoalsDialog.h"
#include "ui/run/RunResumer.h"
#include "ui/timeline/TimelineModel.h"
#include "ui/timeline/TimelinePictures.h"
#include "ui/timeline/TimelineView.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialog>
#include <QPushButton>
#include <QSplitter>

namespace reins {

static TimelineView *makeTimelineOf(RunSession *session)
{
    auto *model = new TimelineModel(session);
    QObject::connect(session, &RunSession::streamed, model, &TimelineModel::showStream);
    QObject::connect(session, &RunSession::processesChanged, model,
                     [=] { model->showProcesses(session->processes()); });
    QObject::connect(session, &RunSession::holdsChanged, model, [=] { model->setHolds(session->holds()); });
    QObject::connect(session, &RunSession::eventsAdded, model, [=](const QList<Event> &events) {
        model->addEvents(events);
        model->setHolds(session->holds());
    });

    auto *ending = new TimelineModel(session);
    auto *view = new TimelineView(ending);
    view->awaitWholeRun();
    view->setWorkspace(session->summary().workspace);
    QObject::connect(session, &RunSession::latestStepsRead, ending, [=](const QList<Event> &events) {
        ending->setAgent(session->summary().title, session->summary().strategy);
        ending->addEvents(events);
    });
    QObject::connect(session, &RunSession::read, view, [=] {
        view->showWholeRun(model);
        ending->deleteLater();
    });
    return view;
}

RunPage::RunPage(RunSession *session, ServerKeys *keys, QWidget *parent)
    : QWidget(parent)
    , m_session(session)
    , m_keys(keys)
    , m_timeline(makeTimelineOf(session))
    , m_rewindTools(new RewindTools(session, keys, m_timeline, this))
    , m_resumer(new RunResumer(session, keys, this))
    , m_queue(new ApprovalQueue)
    , m_splitter(new QSplitter(Qt::Vertical))
    , m_problem(new Banner)
    , m_rules(new RulesBar)
    , m_breakpoints(new BreakpointBar(session))
    , m_message(new ParagraphEdit(1, 6))
    , m_attachments(new AttachmentBar)
    , m_attach(makeIconButton(themedIcon("add"), tr("Attach pictures or files"), "attach"))
    , m_send(new QPushButton(themedIcon("send"), tr("Send")))
{
    auto *ending = new EndBanner(session);
    layOut(ending);
    session->setParent(this);
    (new FileCompleter(m_message))->setFolder(session->summary().workspace);
    connectQueue();

    connect(session, &RunSession::changed, this, &RunPage::refresh);
    connect(session, &RunSession::failed, this,
            [this](const QString &problem) { m_problem->showMessage(Tone::Bad, problem); });
    connect(m_problem->addButton(tr("Dismiss")), &QPushButton::clicked, m_problem, &Banner::clear);
    m_timeline->setPictures(new TimelinePictures(session->engine(), session->id(), m_timeline));
    connect(m_timeline, &TimelineView::requestChosen, this, &RunPage::requestChosen);
    connect(m_timeline, &TimelineView::fileChosen, this, &RunPage::fileChosen);
    connect(m_timeline, &TimelineView::sourceChosen, this, &RunPage::sourceChosen);
    connect(m_timeline, &TimelineView::searchProviderWanted, m_resumer, &RunResumer::chooseSearchProvider);
    connect(m_timeline, &TimelineView::hostWanted, this, &RunPage::allowHost);
    connect(m_timeline, &TimelineView::revealWanted, this, &RunPage::reveal);
    connect(m_timeline, &TimelineView::grantWanted, this,
            [this](const QStringList &hosts, const QStringList &folders) {
                m_resumer->grant(hosts, folders);
                suggestMessage(tr("Code can reach %1 now. Try it again.").arg((hosts + folders).join(", ")));
            });
    connect(m_resumer, &RunResumer::aboutToResume, this, &RunPage::prepareForResume);
    connect(m_resumer, &RunResumer::defaultsChanged, this, &RunPage::defaultsChanged);
    connect(m_resumer, &RunResumer::defaultsChanged, this, &RunPage::refresh);
    connect(m_resumer, &RunResumer::changesPostponed, this, [this] {
        m_problem->showMessage(Tone::Accent, tr("The new settings apply when the run carries on."));
    });
    connect(ending, &EndBanner::messageWanted, this, &RunPage::focusMessage);
    connect(ending, &EndBanner::resumeWanted, this, &RunPage::resume);
    connect(ending, &EndBanner::roundsWanted, m_resumer, &RunResumer::allowRounds);
    connect(ending, &EndBanner::settingsWanted, this, &RunPage::changeSettings);
    connect(ending, &EndBanner::folderWanted, this, &RunPage::openFolder);
    connect(ending, &EndBanner::rerunWanted, this, &RunPage::rerunWanted);
    connect(ending, &EndBanner::reviewWanted, this, &RunPage::reviewWanted);
    connect(ending, &EndBanner::applyWanted, this, &RunPage::applyWanted);
    connect(m_rules, &RulesBar::changeWanted, m_resumer, &RunResumer::setApprovalRules);
    connect(m_message, &QTextEdit::textChanged, this, &RunPage::refresh);
    connect(m_message, &ParagraphEdit::returnPressed, this, &RunPage::sendMessage);
    connect(m_message, &ParagraphEdit::picturePasted, m_attachments, &AttachmentBar::addPicture);
    connect(m_attach, &QToolButton::clicked, m_attachments, &AttachmentBar::browse);
    connect(m_attachments, &AttachmentBar::changed, this, &RunPage::refresh);
    connect(m_attachments, &AttachmentBar::refused, this,
            [this](const QString &problem) { m_problem->showMessage(Tone::Bad, problem); });
    connect(m_send, &QPushButton::clicked, this, &RunPage::sendMessage);
    refresh();
}

void RunPage::layOut(EndBanner *ending)
{
    m_problem->setObjectName("runProblem");
    m_message->setObjectName("message");
    m_message->setAccessibleName(tr("Message to the agent"));
    m_send->setObjectName("sendMessage");
    m_send->setToolTip(tr("The agent reads this at its next step (Return)"));
    m_splitter->addWidget(m_timeline);
    m_splitter->addWidget(m_queue);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setStretchFactor(0, 1);
    setFocusProxy(m_timeline);

    auto *input = new QHBoxLayout;
    input->addWidget(m_message, 1);
    input->addWidget(m_attach, 0, Qt::AlignBottom);
    input->addWidget(m_send, 0, Qt::AlignBottom);

    auto *foot = new QVBoxLayout;
    foot->setContentsMargins(8, 8, 8, 6);
    foot->setSpacing(6);
    foot->addWidget(m_problem);
    foot->addWidget(ending);
    foot->addWidget(m_breakpoints);
    foot->addWidget(m_rules);
    foot->addWidget(m_attachments);
    foot->addLayout(input);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    auto *finder = new FindBar(m_timeline);
    connect(finder, &FindBar::findWanted, m_timeline, &TimelineView::findText);
    connect(m_timeline, &TimelineView::searched, finder, &FindBar::showOutcome);
    layout->addWidget(m_splitter, 1);
    layout->addWidget(finder);
    layout->addLayout(foot);
    if (m_session->isRecording()) {
        for (QWidget *steering : QWidgetList{m_message, m_attach, m_send})
            steering->hide();
    }
}

void RunPage::connectQueue()
{
    connect(m_session, &RunSession::holdsChanged, this, [this] { m_queue->setHolds(m_session->holds()); });
    connect(m_queue, &ApprovalQueue::decided, this, [this](qint64 hold, const Decision &decision) {
        m_session->engine()->decide(m_session->id(), hold, decision);
    });
    connect(m_queue, &ApprovalQueue::sendPromptWanted, this, &RunPage::sendPromptWanted);
    connect(m_queue, &ApprovalQueue::editPromptWanted, this, &RunPage::editPromptWanted);
    connect(m_queue, &ApprovalQueue::writeReplyWanted, this, &RunPage::writeReplyWanted);
    connect(m_breakpoints, &BreakpointBar::advanceWanted, this, &RunPage::advance);
    connect(m_breakpoints, &BreakpointBar::focusReleased, this, [this] { m_timeline->setFocus(); });
    connect(m_queue, &ApprovalQueue::focusReleased, this, [this] { m_timeline->setFocus(); });
    connect(m_queue, &ApprovalQueue::reshaped, this, &RunPage::refresh);
    // Queued, so that the card's layout has caught up.
    connect(m_queue, &ApprovalQueue::reshaped, this, &RunPage::fitQueue, Qt::QueuedConnection);
}

bool RunPage::isIdle() const
{
    return !m_session->isRunningHere() && m_resumer->isIdle() && m_message->value().isEmpty()
           && m_attachments->isEmpty()
           && std::ranges::none_of(findChildren<QDialog *>(), &QWidget::isVisible);
}

void RunPage::confirm()
{
    HoldCard *card = m_queue->currentCard();
    if (m_message->hasFocus())
        sendMessage();
    else if (card && card->isEnabled())
        card->confirm();
}

void RunPage::editHeld()
{
    if (HoldCard *card = m_queue->currentCard())
        card->edit();
}

void RunPage::focusMessage()
{
    m_message->setFocus();
}

void RunPage::showStep(int step, const QString &text)
{
    const auto show = [this, step, text] { m_timeline->showStep(step, text); };
    if (m_session->isRead())
        show();
    else
        connect(m_session, &RunSession::read, this, show);
}

void RunPage::advance(bool stepping)
{
    std::optional<RunOptions> options = m_resumer->nextOptions();
    if (!options)
        return;
    options->breakpoints =
        withStepping(options->breakpoints, stepping, m_session->projection().currentStep());
    if (!m_session->isRunning()) {
        m_resumer->resumeWith(*options);
        return;
    }
    m_session->watch(m_session->engine()->setBreakpoints(m_session->id(), options->breakpoints));
    // What waits for another reason, such as a command that needs approval, is decided on its own card.
    HoldCard *card = m_queue->currentCard();
    if (card && card->isEnabled() && (!card->hold().breakpoint.isEmpty() || card->hold().as<HeldRequest>()))
        card->confirm();
}

void RunPage::addBreakpoint()
{
    m_breakpoints->openForm();
}

void RunPage::tryAgain(const PastRequest &past)
{
    const std::optional<RunOptions> &options = m_session->options();
    if (!options)
        return;
    // The window's, since an idle page goes when another run is shown.
    auto *tries =
        new TryAgainTab(m_session->engine(), *options, m_keys->secretsFor(*options), past, window());
    tries->setAttribute(Qt::WA_DeleteOnClose);
    emit tryAgainOpened(tries);
    WindowTabs::present(tries);
}

void RunPage::resume(int furtherSteps)
{
    m_resumer->resume(furtherSteps);
}

void RunPage::stop()
{
    m_resumer->stop();
}

void RunPage::changeSettings()
{
    m_resumer->changeSettings();
}

void RunPage::allowHost(const QString &host)
{
    const std::optional<RunOptions> options = m_resumer->nextOptions();
    if (!options)
        return;
    ApprovalRules rules = options->approval;
    rules.allowHosts.append(host);
    rules.allowHosts.removeDuplicates();
    m_resumer->setApprovalRules(rules);
    suggestMessage(tr("I have allowed %1. Try it again.").arg(host));
}

void RunPage::reveal(const QString &path)
{
    m_session->watch(m_session->engine()->reveal(m_session->id(), path));
    suggestMessage(tr("You may see the secrets in %1 now. Read it again.").arg(path));
}

void RunPage::suggestMessage(const QString &text)
{
    if (m_message->value().isEmpty())
        m_message->setValue(text);
    m_message->moveCursor(QTextCursor::End);
    focusMessage();
}

void RunPage::prepareForResume()
{
    m_problem->clear();
    // The banner that has the keyboard is about to go.
    if (isVisible() && !m_message->hasFocus())
        m_timeline->setFocus();
    m_timeline->showLatest();
}

void RunPage::changeGoals()
{
    const std::optional<RunOptions> &options = m_session->options();
    if (!options)
        return;
    auto *dialog = new GoalsDialog(m_session, *options, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void RunPage::openFolder()
{
    const QString folder = m_session->summary().workspace;
    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(folder)))
        m_problem->showMessage(Tone::Bad, tr("No file manager could open %1.").arg(folder));
}

void RunPage::refresh()
{
    const bool writable = !m_session->isRunningElsewhere() && !m_session->isRecording();
    m_rules->setEnabled(writable);
    if (const std::optional<RunOptions> options = m_resumer->nextOptions())
        m_rules->setRules(options->approval);
    m_message->setEnabled(writable);
    if (m_message->value().isEmpty())
        m_question = qobject_cast<QuestionCard *>(m_queue->currentCard());
    if (m_question && !m_question->isHidden())
        m_message->setPlaceholderText(tr("Answer the agent's question"));
    else if (m_session->isRunning())
        m_message->setPlaceholderText(tr("Send a message, name a file with @, or paste a picture"));
    else
        m_message->setPlaceholderText(tr("Follow up, name a file with @, or paste a picture"));
    m_attach->setEnabled(writable);
    m_send->setEnabled(writable && !m_attachments->isBusy()
                       && !(m_message->value().trimmed().isEmpty() && m_attachments->isEmpty()));
}

void RunPage::fitQueue()
{
    const int total = m_splitter->height();
    const int wanted = std::min(m_queue->sizeHint().height(), total * 2 / 3);
    m_splitter->setSizes({total - wanted, wanted});
}

void RunPage::sendMessage()
{
    if (!m_send->isEnabled())
        return;
    QString text = m_message->value().trimmed();
    const QList<Attachment> attachments = m_attachments->take();
    HoldCard *question = m_question;
    m_message->setFocus();
    m_message->setValue({});
    m_timeline->showLatest();
    if (question && question == m_queue->currentCard() && question->isEnabled() && !text.isEmpty()) {
        // An answer is only text, so what is attached follows as a message.
        emit question->decided(decision::Answer{std::exchange(text, {})});
        if (attachments.isEmpty())
            return;
    }
    onReady(m_session->engine()->sendMessage(m_session->id(), text, attachments), this,
            [this, text, attachments](const Result<> &sent) {
                if (!sent) {
                    m_message->setValue(QString(text + '\n' + m_message->value()).trimmed());
                    for (const Attachment &attachment : attachments)
                        m_attachments->add(attachment);
                    m_problem->showMessage(Tone::Bad, sent.error());
                } else if (!m_session->isRunning()) {
                    resume();
                }
            });
}

} // namespace reins
