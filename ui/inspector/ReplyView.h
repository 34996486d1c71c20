#pragma once

#include "events/Event.h"

#include <QJsonObject>
#include <QWidget>

class QLabel;

namespace reins {

class CodeEditor;

/// A reply as the server sent it, with the model's reasoning apart.
class ReplyView : public QWidget
{
    Q_OBJECT

public:
    explicit ReplyView(QWidget *parent = nullptr);

    /// As it came, and as the user edited it.
    void setReply(const std::optional<ReplyEvent> &call, const std::optional<ReplyEvent> &edited = {});

private:
    [[nodiscard]] QString summaryOf(const ReplyEvent &call) const;

    QLabel *m_summary;
    QLabel *m_reasoningTitle;
    CodeEditor *m_reasoning;
    QLabel *m_textTitle;
    CodeEditor *m_text;
    QLabel *m_editedTitle;
    CodeEditor *m_edited;
};

} // namespace reins
