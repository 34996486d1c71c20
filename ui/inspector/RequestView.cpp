#include "ui/inspector/RequestView.h"

#include "llm/TokenCounter.h"
#include "ui/inspector/JsonView.h"
#include "ui/inspector/MessagesView.h"
#include "ui/inspector/ParametersView.h"
#include "ui/inspector/ReplyView.h"
#include "ui/inspector/SectionModel.h"
#include "ui/inspector/UsageBar.h"

#include <QBoxLayout>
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
    , m_usage(new UsageBar)
{
    m_tabs->setObjectName("requestTabs");
    m_tabs->addTab(m_messages, tr("Messages"));
    m_tabs->addTab(m_parameters, tr("Parameters"));
    m_tabs->addTab(m_json, tr("JSON"));
    m_tabs->addTab(m_replyView, tr("Reply"));
    m_replyView->setReply({});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_usage);

    connect(m_tabs, &QTabWidget::currentChanged, this, &RequestView::refresh);
    connect(m_sections, &SectionModel::edited, this, [this] {
        m_request.messages = m_sections->messages();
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
    m_contextWindow = contextWindow;
    // Showing the same again would move the cursor and empty the undo stack.
    if (!same) {
        m_sections->setMessages(request.messages, m_table.find(runModel).encoding);
        m_parameters->setRequest(requestAsSent());
    }
    refresh();
}

void RequestView::setReply(const std::optional<QJsonObject> &reply)
{
    if (reply == m_reply)
        return;
    m_reply = reply;
    m_replyView->setReply(reply);
    m_parameters->setRequest(requestAsSent());
    refresh();
}

void RequestView::setTokenScale(double scale)
{
    if (std::exchange(m_tokenScale, scale) != scale)
        refresh();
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
    const bool otherKnownModel = m_request.model != m_runModel && model.contextWindow != defaultContextWindow;
    const double scale = exact ? 1 : m_tokenScale;
    const Usage counted = m_reply ? ChatReply::fromJson(*m_reply).usage : Usage();
    m_sections->setCounting(exact, scale);
    QList<TokenShare> shares = m_sections->shares();
    if (!m_request.tools.isEmpty())
        shares.prepend({tr("tools"), qRound(m_request.toolTokens() * scale), QColor(0x7d8590)});
    m_usage->setUse({.shares = shares,
                     .tokens = qRound(m_request.tokens() * scale),
                     .reserved = m_request.maxTokens,
                     .window = otherKnownModel ? model.contextWindow : m_contextWindow,
                     .exact = exact,
                     .corrected = scale != 1,
                     .serverTokens = counted.estimated ? 0 : counted.promptTokens});
    if (m_tabs->currentWidget() == m_json)
        m_json->setJson(requestAsSent().body());
}

ChatRequest RequestView::requestAsSent() const
{
    ChatRequest request = m_request;
    if (m_reply)
        request.dialect = ChatReply::fromJson(*m_reply).dialect;
    return request;
}

} // namespace reins
