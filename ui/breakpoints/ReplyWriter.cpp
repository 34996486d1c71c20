#include "ui/breakpoints/ReplyWriter.h"

#include "chat/ReplyText.h"
#include "ui/common/FormParts.h"
#include "ui/editor/CodeEditor.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace reins {

ReplyWriter::ReplyWriter(QWidget *parent)
    : QWidget(parent)
    , m_hint(makeHint())
    , m_text(new CodeEditor)
    , m_copyEarlier(makeButton(tr("Insert the previous reply"), "insertPreviousReply"))
{
    m_text->setObjectName("writtenReply");
    m_text->setAccessibleName(tr("Your reply, in the model's place"));
    m_text->setWrapping(true);
    setFocusProxy(m_text);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(m_hint);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_copyEarlier);

    connect(m_text, &QsciScintilla::textChanged, this, [this] {
        m_drafts.insert(m_key, m_text->text());
        emit changed();
    });
    connect(m_copyEarlier, &QPushButton::clicked, this, [this] {
        m_text->insert(replyToText(m_earlier));
        m_text->setFocus();
    });
}

void ReplyWriter::setRequest(const QString &key, const ChatRequest &request, const ChatReply &earlier)
{
    m_earlier = earlier;
    m_copyEarlier->setVisible(!earlier.text.isEmpty() || !earlier.calls.isEmpty());
    m_hint->setText(
        QString(tr("Write the reply yourself, and no model is called. Leave this empty to ask the model.")
                + ' ' + callHint(request, {}))
            .trimmed());
    if (std::exchange(m_key, key) != key) {
        const QSignalBlocker blocker(this);
        m_text->setText(m_drafts.value(key));
    }
}

void ReplyWriter::dropDraft(const QString &key)
{
    m_drafts.remove(key);
    if (key == m_key)
        m_key.clear();
}

std::optional<ChatReply> ReplyWriter::reply() const
{
    const QString draft = m_drafts.value(m_key);
    return draft.trimmed().isEmpty() ? std::nullopt : std::optional(replyFromText(draft, {}));
}

} // namespace reins
