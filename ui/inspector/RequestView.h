#pragma once

#include "chat/Chat.h"
#include "events/Event.h"
#include "llm/ModelTable.h"

#include <QWidget>

class QStackedWidget;
class QTabWidget;

namespace reins {

class JsonView;
class MessagesView;
class OriginsView;
class ParametersView;
class ReplyView;
class SectionModel;
class UsageBar;

/// One request in all its forms: sections, parameters, JSON, reply, origins, and its use of the window.
class RequestView : public QWidget
{
    Q_OBJECT

public:
    explicit RequestView(const QString &dataFolder, QWidget *parent = nullptr);

    /// The counts and the window are those of runModel, which an edit may have replaced in the request.
    void setRequest(const ChatRequest &request, const QString &runModel, int contextWindow);
    /// Takes the data of a Reply event, and of the user's edit of it.
    /// The JSON tab shows these bytes, until the next request is set.
    void setRecordedBody(const QByteArray &body);
    void setReply(const std::optional<ReplyEvent> &reply, const std::optional<ReplyEvent> &edited = {});
    /// For the curl line.
    void setEndpoint(const Endpoint &endpoint);
    void addTab(QWidget *page, const QString &title);
    /// Shows a widget in the reply's tab, or with null the reply again. It becomes a child of this view.
    void showInPlaceOfReply(QWidget *widget);
    void turnToReply();
    void hideReply();
    [[nodiscard]] ChatRequest requestAsSent() const;
    /// Corrects estimates by what the server has counted so far.
    void setTokenScale(double scale);
    /// So many tokens at the start of this request were sent before, and may be in the cache. Call it before
    /// setRequest().
    void setCached(const ChatRequest &unedited, int tokens);
    void setEditable(bool editable);
    /// Takes the keyboard.
    void editLastSection();

signals:
    void edited(const reins::ChatRequest &request);

private:
    void announceEdit();
    void refresh();

    ModelTable m_table;
    SectionModel *m_sections;
    QTabWidget *m_tabs;
    MessagesView *m_messages;
    ParametersView *m_parameters;
    JsonView *m_json;
    ReplyView *m_replyView;
    QStackedWidget *m_replyPage;
    OriginsView *m_origins;
    UsageBar *m_usage;

    QByteArray m_recordedBody;
    ChatRequest m_request;
    ChatRequest m_unedited;
    int m_cachedTokens = 0;
    std::optional<ReplyEvent> m_reply;
    std::optional<ReplyEvent> m_editedReply;
    Endpoint m_endpoint;
    QString m_runModel;
    int m_contextWindow = 0;
    double m_tokenScale = 1;
};

} // namespace reins
