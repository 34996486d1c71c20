#pragma once

#include "chat/Chat.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace reins {

class CodeEditor;

/// All that a model reads in a request, its tools included, as one text that can be searched.
class WholePromptView : public QWidget
{
    Q_OBJECT

public:
    explicit WholePromptView(QWidget *parent = nullptr);

    /// Costs nothing while it is hidden.
    void setRequest(const ChatRequest &request);

protected:
    void showEvent(QShowEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void showText();
    /// Selects the match that is so many further on, going round at the ends.
    void moveToMatch(int further);

    ChatRequest m_request;
    QString m_text;
    qsizetype m_match = 0;
    CodeEditor *m_editor;
    QLineEdit *m_wanted;
    QLabel *m_count;
};

} // namespace reins
