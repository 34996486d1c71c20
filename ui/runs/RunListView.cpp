#include "ui/runs/RunListView.h"

#include "ui/common/Theme.h"
#include "ui/runs/RunListModel.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace reins {

namespace {

class RunDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return {0, headingHeight(option, index) + (2 * option.fontMetrics.height()) + (2 * padding) + 2};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &whole, const QModelIndex &index) const override
    {
        painter->save();
        QStyleOptionViewItem option = whole;
        option.rect.setTop(whole.rect.top() + headingHeight(whole, index));
        if (option.rect != whole.rect)
            paintHeading(painter, whole, index.data(RunListModel::GroupRole).toString());
        paintSelection(painter, option);

        const QFontMetrics &metrics = option.fontMetrics;
        QRect area = option.rect.adjusted(padding + 4, padding, -padding, -padding);
        const int depth = std::min(index.data(RunListModel::DepthRole).toInt(), deepestIndented);
        area.setLeft(area.left() + (depth * indent));
        if (depth > 0)
            paintBranch(painter, option, area);
        const auto tone = static_cast<Tone>(index.data(RunListModel::ToneRole).toInt());
        painter->setPen(toneColor(option.palette, tone));
        const QString state = index.data(RunListModel::StateRole).toString();
        painter->drawText(area, Qt::AlignBottom, metrics.elidedText(state, Qt::ElideRight, area.width()));

        // A fork's row is narrower, and where it forked says more than when.
        const QString started = depth > 0 ? QString() : index.data(RunListModel::StartedRole).toString();
        painter->setPen(toneColor(option.palette, Tone::Muted));
        painter->drawText(area, Qt::AlignTop | Qt::AlignRight, started);

        area.setRight(area.right() - metrics.horizontalAdvance(started) - padding);
        QFont bold = option.font;
        bold.setBold(true);
        painter->setFont(bold);
        painter->setPen(option.palette.color(QPalette::Text));
        const QString title = index.data().toString().simplified();
        painter->drawText(area, Qt::AlignTop,
                          QFontMetrics(bold).elidedText(title, Qt::ElideRight, area.width()));
        painter->restore();
    }

private:
    static int headingHeight(const QStyleOptionViewItem &option, const QModelIndex &index)
    {
        return index.data(RunListModel::GroupRole).toString().isEmpty()
                   ? 0
                   : option.fontMetrics.height() + (2 * padding);
    }

    static void paintHeading(QPainter *painter, const QStyleOptionViewItem &option, const QString &folder)
    {
        const int height = option.fontMetrics.height();
        QRect area(option.rect.left() + padding, option.rect.top() + padding + 3, height, height);
        themedIcon("folder", Tone::Muted).paint(painter, area.adjusted(1, 1, -1, -1));
        area.setLeft(area.right() + padding);
        area.setRight(option.rect.right() - padding);
        painter->setPen(toneColor(option.palette, Tone::Muted));
        painter->drawText(area, Qt::AlignVCenter,
                          option.fontMetrics.elidedText(folder, Qt::ElideMiddle, area.width()));
    }

    /// A tint, since the state's colour would not read on the full highlight.
    static void paintSelection(QPainter *painter, const QStyleOptionViewItem &option)
    {
        if (!option.state.testFlag(QStyle::State_Selected))
            return;
        QColor color = option.palette.color(QPalette::Active, QPalette::Highlight);
        painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), color);
        color.setAlphaF(option.state.testFlag(QStyle::State_HasFocus) ? 0.25F : 0.14F);
        painter->fillRect(option.rect, color);
    }

    static void paintBranch(QPainter *painter, const QStyleOptionViewItem &option, const QRect &area)
    {
        const int x = area.left() - indent + 3;
        const int y = area.top() + (option.fontMetrics.height() / 2);
        painter->setPen(toneColor(option.palette, Tone::Muted));
        painter->drawPolyline(QPolygon({{x, option.rect.top()}, {x, y}, {area.left() - 4, y}}));
    }

    static constexpr int padding = 6;
    static constexpr int indent = 14;
    static constexpr int deepestIndented = 4;
};

} // namespace

RunListView::RunListView(QWidget *parent)
    : QListView(parent)
{
    setObjectName("runList");
    setAccessibleName(tr("Runs"));
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new RunDelegate(this));
}

void RunListView::focusInEvent(QFocusEvent *event)
{
    // QListView would choose the first run, so that Tab could not pass without leaving the welcome page.
    if (currentIndex().isValid())
        QListView::focusInEvent(event);
}

void RunListView::paintEvent(QPaintEvent *event)
{
    QListView::paintEvent(event);
    if (model()->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(toneColor(palette(), Tone::Muted));
    painter.drawText(viewport()->rect().adjusted(16, 16, -16, -16), Qt::AlignCenter | Qt::TextWordWrap,
                     tr("Your runs are listed here, and kept when you quit."));
}

} // namespace reins
