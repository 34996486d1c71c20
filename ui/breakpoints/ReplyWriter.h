#pragma once

#include "chat/Chat.h"

#include <QHash>
#include <QWidget>

class QLabel;
class QPushButton;

namespace reins {

class CodeEditor;

/// Where the user answers a held request in the model's place.
class ReplyWriter : public QWidget
{
    Q_OBJECT

public:
    explicit ReplyWriter(QWidget *parent = nullptr);

    /// Each key has a draft of its own. `earlier` is a reply to start from, or empty.
    void setRequest(const QString &key, const ChatRequest &request, const ChatReply &earlier);
    void dropDraft(const QString &key);
    /// Nothing while the draft is blank.
    [[nodiscard]] std::optional<ChatReply> reply() const;

signals:
    void changed();

private:
    QString m_key;
    QHash<QString, QString> m_drafts;
    ChatReply m_earlier;
    QLabel *m_hint;
    CodeEditor *m_text;
    QPushButton *m_copyEarlier;
};

} // namespace reins
