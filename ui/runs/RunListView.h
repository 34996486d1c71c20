#pragma once

#include <QListView>

namespace reins {

/// Shows a RunListModel, two lines to a run.
class RunListView : public QListView
{
    Q_OBJECT

public:
    explicit RunListView(QWidget *parent = nullptr);

protected:
    void focusInEvent(QFocusEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
};

} // namespace reins
