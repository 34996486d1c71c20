#include "ui/graph/GraphPanel.h"

#include "strategies/Registry.h"
#include "ui/graph/GraphItems.h"
#include "ui/graph/GraphView.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QToolButton>

namespace reins {

namespace {

class EdgeSample : public QWidget
{
public:
    explicit EdgeSample(graph::Edge::Kind kind)
        : m_kind(kind)
    {
        setFixedWidth(24);
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        painter.setPen(edgePen(m_kind, palette()));
        painter.drawLine(0, height() / 2, width(), height() / 2);
    }

private:
    graph::Edge::Kind m_kind;
};

QLayout *edgeLegend()
{
    using enum graph::Edge::Kind;
    auto *row = new QHBoxLayout;
    row->setContentsMargins(8, 4, 8, 4);
    row->setSpacing(6);
    for (const auto &[kind, name] : {std::pair{Data, GraphPanel::tr("data")},
                                     {Condition, GraphPanel::tr("condition")},
                                     {After, GraphPanel::tr("order")}}) {
        row->addWidget(new EdgeSample(kind));
        row->addWidget(new QLabel(name));
        row->addSpacing(8);
    }
    row->addStretch();
    return row;
}

QToolButton *zoomButton(GraphView *view, void (GraphView::*action)(), const QString &name,
                        const QString &text, const QString &tip)
{
    auto *button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setAutoRaise(true);
    QObject::connect(button, &QToolButton::clicked, view, action);
    return button;
}

} // namespace

GraphPanel::GraphPanel(QWidget *parent)
    : SidePanel(parent)
    , m_view(new GraphView)
    , m_summary(new QLabel)
    , m_details(new QPlainTextEdit)
{
    setObjectName("graphPanel");
    m_summary->setObjectName("graphSummary");
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_details->setObjectName("nodeDetails");
    m_details->setAccessibleName(tr("The selected node"));
    m_details->setPlaceholderText(tr("Click a node, or use the arrow keys, to see its arguments and data."));
    m_details->setReadOnly(true);
    m_details->setFrameShape(QFrame::NoFrame);

    auto *bar = new QHBoxLayout;
    bar->setContentsMargins(8, 4, 4, 4);
    bar->addWidget(m_summary, 1);
    bar->addWidget(zoomButton(m_view, &GraphView::zoomOut, "zoomOut", "−", tr("Zoom out (-)")));
    bar->addWidget(zoomButton(m_view, &GraphView::zoomIn, "zoomIn", "+", tr("Zoom in (+)")));
    bar->addWidget(zoomButton(m_view, &GraphView::fit, "fitGraph", tr("Fit"), tr("Show the whole plan (0)")));

    auto *drawing = new QWidget;
    auto *column = new QVBoxLayout(drawing);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(m_view, 1);
    column->addLayout(edgeLegend());

    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(drawing);
    splitter->addWidget(m_details);
    splitter->setSizes({750, 250});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);

    connect(m_view, &GraphView::selectedNodeChanged, this, &GraphPanel::showText);
}

bool GraphPanel::appliesTo(const RunSummary &run) const
{
    return strategyNamed(run.strategy).plansAhead;
}

void GraphPanel::setRun(const RunSummary & /*run*/)
{
    m_plan = {};
    m_view->showPlan(m_plan);
    showText();
}

void GraphPanel::addEvents(const QList<Event> &events)
{
    bool newPlan = false;
    for (const Event &event : events)
        newPlan = m_plan.apply(event) || newPlan;
    if (newPlan) {
        m_view->showPlan(m_plan);
        emit attentionWanted();
    } else {
        m_view->showProgress(m_plan);
    }
    showText();
}

void GraphPanel::showText()
{
    m_summary->setText(m_plan.nodes().isEmpty() ? tr("The plan appears here once it is made.")
                                                : m_plan.summary());
    const std::optional<int> selected = m_view->selectedNode();
    const QString details = selected ? m_plan.nodes().value(*selected).description() : QString();
    // Setting it again would lose the reader's place.
    if (std::exchange(m_shownDetails, details) != details)
        m_details->setPlainText(details);
    const QString spoken = selected ? details.section('\n', 0, 0) : m_summary->text();
    if (spoken != m_view->accessibleDescription())
        m_view->setAccessibleDescription(spoken);
}

} // namespace reins
