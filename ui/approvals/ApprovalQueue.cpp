#include "ui/approvals/ApprovalQueue.h"

#include "projection/Presenter.h"
#include "ui/approvals/AgentCard.h"
#include "ui/approvals/BatchCard.h"
#include "ui/approvals/ChoiceCard.h"
#include "ui/approvals/CommandCard.h"
#include "ui/approvals/PlanCard.h"
#include "ui/approvals/PromptCard.h"
#include "ui/approvals/QuestionCard.h"
#include "ui/approvals/ReplyCard.h"
#include "ui/common/Bidi.h"
#include "ui/common/StatusText.h"
#include "util/Visit.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QStyle>
#include <QTabBar>

namespace reins {

static QString holdTabText(const Hold &hold, const QFontMetrics &metrics)
{
    const auto *command = hold.as<HeldCommand>();
    if (!command)
        return waitingText(hold.kind());
    const QString argument = metrics.elidedText(chiefArgumentOf(command->call.args).left(200).simplified(),
                                                Qt::ElideMiddle, 24 * metrics.averageCharWidth());
    return QString(heldCommandLabel(hold) + ' ' + isolatedProse(argument)).trimmed().replace('&', "&&");
}

ApprovalQueue::ApprovalQueue(QWidget *parent)
    : QWidget(parent)
    , m_tabs(new QTabBar)
    , m_approveAll(new QPushButton(tr("Approve all…")))
{
    setObjectName("approvals");
    m_tabs->setObjectName("holdTabs");
    m_tabs->setAutoHide(true);
    m_tabs->setExpanding(false);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 10, 8, 8);
    m_approveAll->setObjectName("approveAll");
    m_approveAll->setToolTip(tr("List the held commands, to approve them together. Any that acts outside the "
                                "sandbox or has a warning is left for you to decide by itself."));
    auto *top = new QHBoxLayout;
    top->addWidget(m_tabs, 1);
    top->addWidget(m_approveAll);
    layout->addLayout(top);
    connect(m_approveAll, &QPushButton::clicked, this, &ApprovalQueue::openBatch);
    connect(m_tabs, &QTabBar::tabBarClicked, this, &ApprovalQueue::closeBatch);
    connect(m_tabs, &QTabBar::currentChanged, this, &ApprovalQueue::showCurrent);
    hide();
}

void ApprovalQueue::setHolds(const QList<Hold> &holds)
{
    for (qsizetype i = m_cards.size() - 1; i >= 0; --i) {
        if (std::ranges::find(holds, m_cards[i]->hold().id, &Hold::id) == holds.end())
            removeCard(i);
    }
    // New holds come last.
    for (qsizetype i = m_cards.size(); i < holds.size(); ++i)
        addCard(holds[i]);
    setVisible(!m_cards.isEmpty());
    showCurrent();
}

HoldCard *ApprovalQueue::currentCard() const
{
    return m_batch ? m_batch : m_cards.value(m_tabs->currentIndex());
}

static HoldCard *makeQuestionCard(const Hold &hold, const Consultation &asked)
{
    if (asked.topic == "plan")
        return new PlanCard(hold);
    if (!asked.choices.isEmpty())
        return new ChoiceCard(hold);
    return new QuestionCard(hold);
}

HoldCard *ApprovalQueue::makeCard(const Hold &hold)
{
    const auto makePromptCard = [&](const HeldRequest &) -> HoldCard * {
        auto *card = new PromptCard(hold);
        connect(card, &PromptCard::sendWanted, this, &ApprovalQueue::sendPromptWanted);
        connect(card, &PromptCard::editWanted, this, &ApprovalQueue::editPromptWanted);
        connect(card, &PromptCard::writeWanted, this, &ApprovalQueue::writeReplyWanted);
        return card;
    };
    return std::visit(Overloaded{makePromptCard,
                                 [&](const HeldCommand &) -> HoldCard * { return new CommandCard(hold); },
                                 [&](const Consultation &asked) { return makeQuestionCard(hold, asked); },
                                 [&](const AgentProfile &) -> HoldCard * { return new AgentCard(hold); },
                                 [&](const HeldReply &) -> HoldCard * { return new ReplyCard(hold); }},
                      hold.subject);
}

void ApprovalQueue::addCard(const Hold &hold)
{
    HoldCard *card = makeCard(hold);
    card->hide();
    layout()->addWidget(card);
    m_cards.append(card);
    m_tabs->addTab(holdTabText(hold, m_tabs->fontMetrics()));
    connect(card, &HoldCard::reshaped, this, &ApprovalQueue::reshaped);
    connect(card, &HoldCard::decided, this, [this, card](const Decision &decision) {
        releaseFocus(card);
        card->setEnabled(false);
        emit decided(card->hold().id, decision);
    });
}

void ApprovalQueue::removeCard(qsizetype position)
{
    HoldCard *card = m_cards.takeAt(position);
    if (m_batch && m_batch->holdIds().contains(card->hold().id))
        closeBatch();
    releaseFocus(card);
    card->hide();
    card->deleteLater();
    m_tabs->removeTab(static_cast<int>(position));
}

void ApprovalQueue::releaseFocus(const HoldCard *card)
{
    if (card->isAncestorOf(window()->focusWidget()))
        emit focusReleased();
}

void ApprovalQueue::showCurrent()
{
    for (HoldCard *card : std::as_const(m_cards))
        card->setVisible(card == currentCard());
    m_approveAll->setVisible(!m_batch && batchable().size() > 1);
    emit reshaped();
}

QList<Hold> ApprovalQueue::batchable() const
{
    QList<Hold> holds;
    for (const HoldCard *card : m_cards) {
        if (card->isEnabled() && BatchCard::covers(card->hold()))
            holds.append(card->hold());
    }
    return holds;
}

void ApprovalQueue::openBatch()
{
    m_batch = new BatchCard(batchable());
    layout()->addWidget(m_batch);
    m_batch->setFocus();
    connect(m_batch, &BatchCard::dismissed, this, &ApprovalQueue::closeBatch);
    connect(m_batch, &HoldCard::decided, this, [this](const Decision &decision) {
        for (HoldCard *card : std::as_const(m_cards)) {
            if (m_batch->holdIds().contains(card->hold().id))
                emit card->decided(decision);
        }
        closeBatch();
    });
    showCurrent();
}

void ApprovalQueue::closeBatch()
{
    if (BatchCard *batch = std::exchange(m_batch, nullptr)) {
        releaseFocus(batch);
        batch->hide();
        batch->deleteLater();
        showCurrent();
    }
}

void ApprovalQueue::paintEvent(QPaintEvent * /*event*/)
{
    QPainter(this).fillRect(QStyle::visualRect(layoutDirection(), rect(), {0, 0, 3, height()}),
                            toneColor(palette(), Tone::Warning));
}

} // namespace reins
