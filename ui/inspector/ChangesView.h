#pragma once

#include "chat/Chat.h"
#include "util/Result.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace reins {

class CodeEditor;
class Engine;

/// How a request differs from the one before it, or from the form in which it was proposed.
class ChangesView : public QWidget
{
    Q_OBJECT

public:
    /// The events that hold the requests to compare with; 0 where there is none.
    struct Bases
    {
        QString run;
        qint64 previous = 0;
        qint64 proposed = 0;
    };

    explicit ChangesView(Engine *engine, QWidget *parent = nullptr);

    /// Reads and compares only while it is visible.
    void setRequest(const ChatRequest &request, const Bases &bases);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void present(const QString &diff, const QString &otherwise);

    Engine *m_engine;
    ChatRequest m_request;
    Bases m_bases;
    /// The run and event of m_base.
    std::pair<QString, qint64> m_loaded;
    Result<ChatRequest> m_base;
    bool m_loading = false;
    QComboBox *m_against;
    CodeEditor *m_diff;
    QLabel *m_empty;
};

} // namespace reins
