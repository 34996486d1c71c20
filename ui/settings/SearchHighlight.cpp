#include "ui/settings/SearchHighlight.h"

#include "ui/common/Theme.h"

#include <QAbstractItemView>
#include <QEvent>
#include <QPainter>

namespace reins {

SearchHighlight::SearchHighlight(QWidget *control, const QModelIndex &row)
    : QWidget(control)
    , m_row(row)
{
    setObjectName("matchMark");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    control->installEventFilter(this);
    resize(control->size());
    show();
    if (auto *view = qobject_cast<QAbstractItemView *>(control))
        view->scrollTo(row);
}

bool SearchHighlight::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::Resize)
        resize(parentWidget()->size());
    return false;
}

void SearchHighlight::paintEvent(QPaintEvent * /*event*/)
{
    QRect area = rect();
    if (const auto *view = qobject_cast<const QAbstractItemView *>(parent()); view && m_row.isValid()) {
        const QRect viewport = view->viewport()->geometry();
        area = view->visualRect(m_row).translated(viewport.topLeft()) & viewport;
    }
    QColor tint = toneColor(palette(), Tone::Warning);
    tint.setAlphaF(0.22F);
    QPainter(this).fillRect(area, tint);
}

} // namespace reins
