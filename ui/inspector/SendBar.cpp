#include "ui/inspector/SendBar.h"

#include "ui/common/Theme.h"

#include <QBoxLayout>
#include <QPushButton>

namespace reins {

SendBar::SendBar(QWidget *parent)
    : QWidget(parent)
    , m_revert(new QPushButton(themedIcon("undo"), tr("Revert")))
    , m_tryAgain(new QPushButton(themedIcon("refresh"), tr("Try again…")))
    , m_sendAndStop(new QPushButton(tr("Send and stop holding")))
    , m_send(new QPushButton(themedIcon("send", Tone::Accent), {}))
{
    m_revert->setObjectName("revertRequest");
    m_tryAgain->setObjectName("tryAgain");
    m_tryAgain->setToolTip(
        tr("Send this request again, edited or to other models, without touching the run"));
    m_sendAndStop->setObjectName("sendAndStopHolding");
    m_send->setObjectName("sendRequest");
    m_send->setToolTip(tr("Go ahead with what is shown (Ctrl+Return)"));

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_revert);
    row->addStretch();
    row->addWidget(m_tryAgain);
    row->addWidget(m_sendAndStop);
    row->addWidget(m_send);

    connect(m_revert, &QPushButton::clicked, this, &SendBar::revertWanted);
    connect(m_tryAgain, &QPushButton::clicked, this, &SendBar::tryAgainWanted);
    connect(m_sendAndStop, &QPushButton::clicked, this, &SendBar::sendAndStopWanted);
    connect(m_send, &QPushButton::clicked, this, &SendBar::sendWanted);
}

void SendBar::offerHeld(bool edited, bool replyWritten, bool holding)
{
    showButtons(true, holding);
    m_revert->setEnabled(edited);
    m_send->setText(replyWritten ? tr("Use my reply") : tr("Send"));
}

void SendBar::offerPast(bool loaded)
{
    showButtons(false, false);
    m_tryAgain->setEnabled(loaded);
}

void SendBar::showButtons(bool held, bool holding)
{
    m_revert->setVisible(held);
    m_tryAgain->setVisible(!held);
    m_sendAndStop->setVisible(holding);
    m_send->setVisible(held);
}

} // namespace reins
