#include "ui/approvals/ReplyCard.h"

#include "chat/ReplyText.h"
#include "ui/common/FormParts.h"
#include "ui/editor/CodeEditor.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace reins {

ReplyCard::ReplyCard(const Hold &hold)
    : HoldCard(hold, tr("The reply is held before the agent acts on it"))
    , m_text(new CodeEditor)
{
    const Exchange &exchange = subject<HeldReply>().exchange;
    const QString original = replyToText(*exchange.reply());
    m_text->setObjectName("heldReply");
    m_text->setAccessibleName(tr("The model's reply"));
    m_text->setWrapping(true);
    m_text->setText(original);
    m_text->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    // What is approved must be in sight.
    m_text->setMinimumHeight(std::clamp(int(original.count(u'\n') + (original.size() / 80)) + 2, 3, 10)
                             * m_text->textHeight(0));
    body()->addWidget(m_text, 1);
    if (const QString hint = callHint(exchange.request(), *exchange.reply()); !hint.isEmpty())
        body()->addWidget(makeHint(hint));

    QPushButton *accept = addButton(tr("Use this reply"), "useReply", "check");
    accept->setToolTip(
        tr("The agent goes on with the reply as it is shown. The original is kept. (Ctrl+Return)"));
    QPushButton *revert = addButton(tr("Revert"), "revertReply", "undo");
    revert->setEnabled(false);
    if (!exchange.reply()->calls.isEmpty()) {
        QPushButton *refuse = addButton(tr("Refuse the calls"), "refuseCalls", "cross");
        refuse->setToolTip(tr("The agent gets a reply without them, so no tool runs"));
        connect(refuse, &QPushButton::clicked, this, [this] {
            emit decided(
                decision::UseReply{{.text = "The user has refused the tool calls that I proposed."}});
        });
    }
    buttons()->addStretch();

    connect(m_text, &QsciScintilla::textChanged, this,
            [this, revert, original] { revert->setEnabled(m_text->text() != original); });
    connect(revert, &QPushButton::clicked, this, [this, original] { m_text->setText(original); });
    connect(accept, &QPushButton::clicked, this, &ReplyCard::use);
}

QSize ReplyCard::sizeHint() const
{
    return HoldCard::sizeHint() + QSize(0, 5 * fontMetrics().height());
}

void ReplyCard::confirm()
{
    if (hasBeenSeen())
        use();
}

void ReplyCard::edit()
{
    m_text->setFocus();
}

void ReplyCard::use()
{
    emit decided(decision::UseReply{replyFromText(m_text->text(), *subject<HeldReply>().exchange.reply())});
}

} // namespace reins
