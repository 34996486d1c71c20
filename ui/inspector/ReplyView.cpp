#include "ui/inspector/ReplyView.h"

#include "chat/Chat.h"
#include "ui/common/SpendingText.h"
#include "ui/common/StatusText.h"
#include "ui/editor/CodeEditor.h"
#include "util/Tr.h"

#include <QBoxLayout>
#include <QLabel>

namespace reins {

static CodeEditor *makeReplyText(const char *objectName, const QString &name)
{
    auto *editor = new CodeEditor;
    editor->setObjectName(objectName);
    editor->setAccessibleName(name);
    editor->setWrapping(true);
    editor->setReadOnly(true);
    return editor;
}

static QString wordsAndCalls(const ChatReply &reply)
{
    const bool both = !reply.text.isEmpty() && !reply.calls.isEmpty();
    return reply.text + (both ? QString("\n\n") : QString()) + reply.callsText();
}

static QString describeFinish(Finish finish)
{
    switch (finish) {
    case Finish::Length:
        return Tr::tr("Cut off at the length limit");
    case Finish::Filtered:
        return Tr::tr("Stopped by the server's filter");
    case Finish::Overflow:
        return Tr::tr("Refused as too long for the window");
    case Finish::Stop:
        break;
    }
    return Tr::tr("Complete");
}

ReplyView::ReplyView(QWidget *parent)
    : QWidget(parent)
    , m_summary(new QLabel)
    , m_reasoningTitle(new QLabel(tr("Reasoning")))
    , m_reasoning(makeReplyText("replyReasoning", tr("The model's reasoning")))
    , m_textTitle(new QLabel(tr("Reply")))
    , m_text(makeReplyText("replyText", tr("The raw reply")))
    , m_editedTitle(new QLabel(tr("As you edited it")))
    , m_edited(makeReplyText("editedReplyText", tr("The reply as you edited it")))
{
    m_summary->setObjectName("replySummary");
    m_summary->setWordWrap(true);
    m_summary->setForegroundRole(QPalette::PlaceholderText);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(m_reasoningTitle);
    layout->addWidget(m_reasoning, 1);
    layout->addWidget(m_textTitle);
    layout->addWidget(m_text, 2);
    layout->addWidget(m_editedTitle);
    layout->addWidget(m_edited, 2);
    layout->addWidget(m_summary);
}

void ReplyView::setReply(const std::optional<ReplyEvent> &call, const std::optional<ReplyEvent> &edited)
{
    const ChatReply reply = call ? call->reply : ChatReply();
    m_summary->setText(call ? summaryOf(*call) : tr("No reply has come for this request."));
    m_summary->setAlignment(call ? Qt::AlignLeft : Qt::AlignCenter);
    m_reasoning->setText(reply.reasoning);
    m_text->setText(wordsAndCalls(reply));
    m_edited->setText(edited ? wordsAndCalls(edited->reply) : QString());
    m_edited->setVisible(edited.has_value());
    m_editedTitle->setVisible(edited.has_value());
    m_text->setVisible(call.has_value());
    for (QWidget *widget : QWidgetList{m_reasoningTitle, m_reasoning, m_textTitle})
        widget->setVisible(!reply.reasoning.isEmpty());
}

QString ReplyView::summaryOf(const ReplyEvent &call) const
{
    if (call.by == Author::User)
        return tr("Written by you, with no model call");
    const ChatReply &reply = call.reply;
    const bool exact = !reply.usage.estimated;
    QStringList parts{describeFinish(reply.finish), tr("%1 tokens in, %2 out")
                                                        .arg(tokenText(reply.usage.promptTokens, exact),
                                                             tokenText(reply.usage.completionTokens, exact))};
    if (reply.usage.cachedTokens > 0)
        parts.append(tr("%1 cached").arg(tokenText(reply.usage.cachedTokens, exact)));
    parts.append(tr("first token after %1, all after %2")
                     .arg(durationText(reply.firstTokenMs), durationText(reply.totalMs)));
    parts.append(call.cost ? dollarText(*call.cost) : tr("price unknown"));
    return parts.join(" · ");
}

} // namespace reins
