#include "ui/approvals/PromptCard.h"

#include <QBoxLayout>
#include <QPushButton>

namespace reins {

PromptCard::PromptCard(const Hold &hold)
    : HoldCard(hold, tr("The prompt is held for you to review"))
{
    QPushButton *send = addButton(tr("Send"), "sendPrompt", "send");
    send->setToolTip(tr("Send the prompt as the inspector shows it (Ctrl+Return)"));
    QPushButton *change = addButton(tr("Edit"), "editPrompt", "edit");
    change->setToolTip(tr("Edit the prompt in the inspector (Ctrl+E)"));
    QPushButton *write = addButton(tr("Write the reply"), "writeReply");
    write->setToolTip(tr("Answer in the model's place, with no call"));
    buttons()->addStretch();

    connect(send, &QPushButton::clicked, this, &PromptCard::sendWanted);
    connect(change, &QPushButton::clicked, this, &PromptCard::editWanted);
    connect(write, &QPushButton::clicked, this, &PromptCard::writeWanted);
}

} // namespace reins
