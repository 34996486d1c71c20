#include "ui/inspector/TryAgainTab.h"

#include "engine/requests/TryAgain.h"
#include "strategies/Registry.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/common/Labels.h"
#include "ui/common/Theme.h"
#include "ui/inspector/Agreement.h"
#include "ui/inspector/ReplyView.h"
#include "ui/inspector/RequestView.h"
#include "ui/inspector/TriedEditBar.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QShortcut>
#include <QSpinBox>
#include <QSplitter>

namespace reins {

static ReplyView *makeTriedReply(const std::optional<ReplyEvent> &data)
{
    auto *view = new ReplyView;
    view->setReply(data);
    view->layout()->setContentsMargins({});
    return view;
}

static QWidget *makeTryColumn(const QString &heading)
{
    QLabel *title = makeHeading(heading);
    title->setObjectName("tryHeading");
    title->setWordWrap(true);
    title->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);

    auto *column = new QWidget;
    column->setMinimumWidth(230);
    column->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto *layout = new QVBoxLayout(column);
    layout->setContentsMargins(4, 4, 0, 0);
    layout->addWidget(title);
    return column;
}

TryAgainTab::TryAgainTab(Engine *engine, RunOptions options, Secrets secrets, const PastRequest &past,
                         QWidget *parent)
    : QWidget(parent)
    , m_engine(engine)
    , m_options(std::move(options))
    , m_secrets(std::move(secrets))
    , m_original(past.request)
    , m_request(past.request)
    , m_view(new RequestView(engine->dataFolder()))
    , m_editBar(new TriedEditBar(past.request, m_options, engine->dataFolder()))
    , m_scroll(new QScrollArea)
    , m_columns(new QHBoxLayout)
    , m_models(new QLineEdit(m_options.localModel.isEmpty() ? past.request.model : m_options.model))
    , m_times(new QSpinBox)
    , m_send(makeButton(tr("Send"), "sendTries"))
    , m_stopButton(makeButton(tr("Stop"), "cancelTries"))
    , m_total(makeHint())
    , m_agreement(new Banner)
{
    m_agreement->setObjectName("tryAgreement");
    if (past.reply)
        m_gistInRun = gistOf(past.reply->reply, strategyNamed(m_options.strategy));
    setObjectName("tryAgainTab");
    setWindowTitle(tr("Try Again: %1").arg(past.title));

    auto *replies = new QWidget;
    replies->setLayout(m_columns);
    m_columns->setContentsMargins({});
    m_scroll->setWidget(replies);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setAccessibleName(tr("Replies"));
    m_scroll->hide();
    // It stays in view while the tries scroll past it.
    QWidget *original = makeTryColumn(tr("In the run · %1").arg(past.request.model));
    original->layout()->addWidget(makeTriedReply(past.reply));

    auto *splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(makeRequestSide(past));
    splitter->addWidget(original);
    splitter->addWidget(m_scroll);
    splitter->setSizes({400, 260, 520});
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(splitter, 1);
    layout->addWidget(m_agreement);
    layout->addLayout(makeControls());

    QScrollBar *bar = m_scroll->horizontalScrollBar();
    // The columns are equally wide, so this turns to the first of the latest tries.
    connect(bar, &QScrollBar::rangeChanged, this,
            [this, bar, replies] { bar->setValue(replies->width() * m_sentEarlier / std::max(m_sent, 1)); });
    refresh();
}

TryAgainTab::~TryAgainTab()
{
    m_stop.request_stop();
}

QWidget *TryAgainTab::makeRequestSide(const PastRequest &past)
{
    m_view->setTokenScale(past.tokenScale);
    m_view->setRequest(past.request, past.request.model, past.contextWindow);
    m_view->setEndpoint(m_options.endpoint({}));
    m_view->setEditable(true);
    m_view->hideReply();
    auto *side = new QWidget;
    auto *layout = new QVBoxLayout(side);
    layout->setContentsMargins({});
    layout->addWidget(m_view, 1);
    layout->addWidget(m_editBar);

    connect(m_view, &RequestView::edited, this, &TryAgainTab::takeEdit);
    connect(m_editBar, &TriedEditBar::revertWanted, this, [this, window = past.contextWindow] {
        m_view->setRequest(m_original, m_original.model, window);
        takeEdit(m_original);
    });
    connect(m_editBar, &TriedEditBar::forkWanted, this,
            [this, run = past.run, step = past.step](const QList<LastingEdit> &edits) {
                emit forkWanted(run, {.step = step, .edits = edits});
            });
    connect(m_editBar, &TriedEditBar::trialWanted, this,
            [this, run = past.run, step = past.step](const QList<LastingEdit> &edits) {
                emit trialWanted(run, {.step = step, .edits = edits});
            });
    return side;
}

void TryAgainTab::takeEdit(const ChatRequest &request)
{
    if (std::exchange(m_request, request).model != request.model && m_models->isEnabled())
        m_models->setText(request.model);
    m_editBar->setEdited(request);
}

QLayout *TryAgainTab::makeControls()
{
    m_models->setObjectName("tryModels");
    m_models->setAccessibleName(tr("Models"));
    m_models->setToolTip(tr("One or more models of the run's server, with commas between them"));
    m_models->setEnabled(m_options.localModel.isEmpty());
    m_times->setObjectName("tryTimes");
    m_times->setAccessibleName(tr("Times for each model"));
    m_times->setRange(1, mostTriesAtOnce);
    m_times->setValue(2);
    m_send->setIcon(themedIcon("send", Tone::Accent));
    m_send->setToolTip(tr("Send the request as it is shown (Ctrl+Return)"));
    m_total->setObjectName("tryTotal");
    m_total->setAlignment(Qt::AlignVCenter);

    auto *row = new QHBoxLayout;
    row->addWidget(new QLabel(tr("Models:")));
    row->addWidget(m_models, 2);
    row->addWidget(new QLabel(tr("Times:")));
    row->addWidget(m_times);
    row->addWidget(m_send);
    row->addWidget(m_stopButton);
    row->addSpacing(8);
    row->addWidget(m_total, 4);
    QPushButton *close = makeButton(tr("Close"), "closeTries");
    row->addWidget(close);

    connect(close, &QPushButton::clicked, this, &QWidget::close);
    connect(m_models, &QLineEdit::textChanged, this, &TryAgainTab::refresh);
    connect(m_times, &QSpinBox::valueChanged, this, &TryAgainTab::refresh);
    connect(m_send, &QPushButton::clicked, this, &TryAgainTab::send);
    connect(m_stopButton, &QPushButton::clicked, this, [this] { m_stop.request_stop(); });
    connect(new QShortcut(Qt::CTRL | Qt::Key_Return, this), &QShortcut::activated, m_send,
            &QPushButton::click);
    return row;
}

QStringList TryAgainTab::models() const
{
    QStringList names;
    for (const QString &name : m_models->text().split(','))
        names.append(name.trimmed());
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

void TryAgainTab::send()
{
    m_stop = std::stop_source();
    m_sentEarlier = m_sent;
    m_gists.clear();
    m_agreement->clear();
    for (const QString &model : models()) {
        for (int time = 0; time < m_times->value(); ++time)
            sendOnce(model);
    }
    refresh();
}

void TryAgainTab::sendOnce(const QString &model)
{
    // The engine fits the request to another model, so it must know which one it was written for.
    ChatRequest request = m_request;
    request.model = m_original.model;
    const QString heading = request == m_original ? tr("Try %1 · %2") : tr("Try %1 · %2 · edited");
    QWidget *column = makeTryColumn(heading.arg(QString::number(++m_sent), model));
    m_columns->addWidget(column, 1);
    m_scroll->show();
    QLabel *state = makeHint(tr("Waiting for the reply…"));
    state->setObjectName("tryState");
    state->setTextInteractionFlags(Qt::TextSelectableByMouse);
    column->layout()->addWidget(state);
    ++m_waiting;

    const auto show = [this, column, state, stop = m_stop.get_token()](const Result<ReplyEvent> &tried) {
        --m_waiting;
        if (tried) {
            m_spent.add(Event(*tried));
            m_gists.append(gistOf(tried->reply, strategyNamed(m_options.strategy)));
            m_agreement->showMessage(Tone::Accent, agreementText(m_gists, m_gistInRun));
            state->hide();
            column->layout()->addWidget(makeTriedReply(*tried));
        } else {
            state->setForegroundRole(QPalette::WindowText);
            state->setText(stop.stop_requested() ? tr("Stopped.") : tried.error());
        }
        refresh();
    };
    onReady(m_engine->tryRequest(m_options, m_secrets, request, model, m_stop.get_token()), this, show);
}

void TryAgainTab::refresh()
{
    const qsizetype calls = models().size() * m_times->value();
    m_send->setEnabled(m_waiting == 0 && calls > 0 && calls <= mostTriesAtOnce);
    m_stopButton->setEnabled(m_waiting > 0);
    if (calls > mostTriesAtOnce)
        m_total->setText(tr("That is %1 calls; at most %2 go at once.").arg(calls).arg(mostTriesAtOnce));
    else if (m_spent.calls > 0)
        m_total->setText(tr("%1, outside the run and its budget.").arg(spendingText(m_spent)));
    else
        m_total->setText(tr("The run is not changed, no command runs, and its budget does not apply."));
}

} // namespace reins
