#include "ui/inspector/RequestView.h"

#include "chat/CacheBreak.h"
#include "llm/CurlLine.h"
#include "llm/Protocol.h"
#include "llm/TokenCounter.h"
#include "projection/RequestIndex.h"
#include "ui/inspector/JsonView.h"
#include "ui/inspector/MessagesView.h"
#include "ui/inspector/OriginsView.h"
#include "ui/inspector/ParametersView.h"
#include "ui/inspector/ReplyView.h"
#include "ui/inspector/SectionModel.h"
#include "ui/inspector/UsageBar.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QStackedWidget>
#include <QTabWidget>

namespace reins {

RequestView::RequestView(const QString &dataFolder, QWidget *parent)
    : QWidget(parent)
    , m_table(ModelTable::load(dataFolder).value_or(ModelTable()))
    , m_sections(new SectionModel(this))
    , m_tabs(new QTabWidget)
    , m_messages(new MessagesView(m_sections))
    , m_parameters(new ParametersView)
    , m_json(new JsonView)
    , m_replyView(new ReplyView)
    , m_replyPage(new QStackedWidget)
    , m_origins(new OriginsView)
    , m_usage(new UsageBar)
{
    m_tabs->setObjectName("requestTabs");
    m_tabs->addTab(m_messages, tr("Messages"));
    m_tabs->addTab(m_parameters, tr("Parameters"));
    m_tabs->addTab(m_json, tr("JSON"));
    m_tabs->addTab(m_replyPage, tr("Reply"));
    m_tabs->addTab(m_origins, tr("Origins"));
    m_replyPage->addWidget(m_replyView);
    m_replyView->setReply({});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_usage);

    connect(m_tabs, &QTabWidget::currentChanged, this, &RequestView::refresh);
    connect(m_json, &JsonView::curlWanted, this, [this] {
        if (const Result<QString> line = curlLine(m_endpoint, requestAsSent()))
            QGuiApplication::clipboard()->setText(*line);
    });
    connect(m_sections, &SectionModel::edited, this, [this] {
        m_request.messages = m_sections->messages();
        m_request.tools = m_sections->tools();
        announceEdit();
    });
    connect(m_parameters, &ParametersView::modelEdited, this, [this](const QString &model) {
        m_request.model = model.isEmpty() ? m_runModel : model;
        announceEdit();
    });
    connect(m_parameters, &ParametersView::temperatureEdited, this,
            [this](std::optional<double> temperature) {
                m_request.temperature = temperature;
                announceEdit();
            });
}

void RequestView::setRequest(const ChatRequest &request, const QString &runModel, int contextWindow)
{
    const bool same = request == m_request && runModel == m_runModel;
    m_request = request;
    m_runModel = runModel;
    m_recordedBody.clear();
    m_contextWindow = contextWindow;
    // Showing the same again would move the cursor and empty the undo stack.
    if (!same) {
        m_sections->setRequest(request, m_table.find(runModel).encoding);
        m_parameters->setRequest(requestAsSent());
    }
    refresh();
}

void RequestView::setRecordedBody(const QByteArray &body)
{
    m_recordedBody = body;
    refresh();
}

void RequestView::setReply(const std::optional<ReplyEvent> &reply, const std::optional<ReplyEvent> &edited)
{
    if (reply == m_reply && edited == m_editedReply)
        return;
    m_reply = reply;
    m_editedReply = edited;
    m_replyView->setReply(reply, edited);
    m_parameters->setRequest(requestAsSent());
    refresh();
}

void RequestView::setEndpoint(const Endpoint &endpoint)
{
    m_endpoint = endpoint;
    const Result<QString> line = curlLine(endpoint, {});
    m_json->setCurlObstacle(line ? QString() : line.error());
}

void RequestView::addTab(QWidget *page, const QString &title)
{
    m_tabs->addTab(page, title);
}

void RequestView::showInPlaceOfReply(QWidget *widget)
{
    if (widget != nullptr && m_replyPage->indexOf(widget) < 0)
        m_replyPage->addWidget(widget);
    m_replyPage->setCurrentWidget(widget != nullptr ? widget : m_replyView);
}

void RequestView::turnToReply()
{
    m_tabs->setCurrentWidget(m_replyPage);
}

void RequestView::hideReply()
{
    m_tabs->setTabVisible(m_tabs->indexOf(m_replyPage), false);
}

void RequestView::setTokenScale(double scale)
{
    if (std::exchange(m_tokenScale, scale) != scale)
        refresh();
}

void RequestView::setCached(const ChatRequest &unedited, int tokens)
{
    m_unedited = unedited;
    m_cachedTokens = std::min(tokens, unedited.tokens());
}

void RequestView::setEditable(bool editable)
{
    m_messages->setEditable(editable);
    m_parameters->setEditable(editable);
}

void RequestView::editLastSection()
{
    m_tabs->setCurrentWidget(m_messages);
    m_messages->editLastSection();
}

void RequestView::announceEdit()
{
    refresh();
    emit edited(m_request);
}

void RequestView::refresh()
{
    const ModelInfo model = m_table.find(m_request.model);
    const bool exact = countsExactly(model.encoding) && model.encoding == m_table.find(m_runModel).encoding;
    const bool otherKnownModel = m_request.model != m_runModel && !model.windowIsGuessed;
    const double scale = exact ? 1 : m_tokenScale;
    const Usage counted = m_reply ? m_reply->reply.usage : Usage();
    m_sections->setCounting(exact, scale);
    const std::optional<CacheBreak> edit =
        m_cachedTokens > 0 ? firstDifference(m_unedited, m_request) : std::nullopt;
    m_usage->setUse({.shares = m_sections->shares(),
                     .tokens = qRound(m_request.tokens() * scale),
                     .reserved = requestAsSent().tokenLimit(),
                     .window = otherKnownModel ? model.contextWindow : m_contextWindow,
                     .exact = exact,
                     .corrected = scale != 1,
                     .serverTokens = counted.estimated ? 0 : counted.promptTokens,
                     .cachedTokens = counted.cachedTokens,
                     .breakLabel = edit ? edit->label : QString(),
                     .tokensAfterBreak = edit ? qRound((m_cachedTokens - edit->tokensBefore) * scale) : 0});
    m_messages->setWholeRequest(m_request);
    if (m_tabs->currentWidget() == m_json)
        m_json->setJson(m_recordedBody.isEmpty() ? requestBody(requestAsSent()) : m_recordedBody);
    else if (m_tabs->currentWidget() == m_origins)
        m_origins->setRequest(m_request);
}

ChatRequest RequestView::requestAsSent() const
{
    return asSent(m_request, m_reply);
}

} // namespace reins
