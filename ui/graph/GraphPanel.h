#pragma once

#include "ui/graph/PlanProgress.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace reins {

class GraphView;

/// A graph run's plan, with the selected node's arguments and data below it.
class GraphPanel : public QWidget
{
    Q_OBJECT

public:
    explicit GraphPanel(QWidget *parent = nullptr);

    void clear();
    /// All events so far, then each new one.
    void addEvents(const QList<Event> &events);

signals:
    void planArrived();

private:
    void showText();

    PlanProgress m_plan;
    GraphView *m_view;
    QLabel *m_summary;
    QPlainTextEdit *m_details;
    QString m_shownDetails;
};

} // namespace reins
