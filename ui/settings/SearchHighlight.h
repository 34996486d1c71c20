#pragma once

#include <QPersistentModelIndex>
#include <QWidget>

namespace reins {

/// A tint over a control that a search has found, or over one row of an item view. It lets clicks through.
class SearchHighlight : public QWidget
{
public:
    explicit SearchHighlight(QWidget *control, const QModelIndex &row = {});

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QPersistentModelIndex m_row;
};

} // namespace reins
