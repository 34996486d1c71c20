#pragma once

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

    /// Takes the data of a Reply event, and of the user's edit of it.
    void setReply(const std::optional<QJsonObject> &data, const std::optional<QJsonObject> &edited = {});

private:
    [[nodiscard]] QString summaryOf(const QJsonObject &data) const;

    QLabel *m_summary;
    QLabel *m_reasoningTitle;
    CodeEditor *m_reasoning;
    QLabel *m_textTitle;
    CodeEditor *m_text;
    QLabel *m_editedTitle;
    CodeEditor *m_edited;
};

} // namespace reins
