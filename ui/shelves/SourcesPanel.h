#pragma once

#include "core/Event.h"

#include <QSet>
#include <QWidget>

namespace reins {

class Banner;
class Engine;
class Shelf;
struct ShelfRow;

/// The pages that a run has read, and the addresses that it gave without having seen them. A page's text is
/// fetched from the journal when it is chosen.
class SourcesPanel : public QWidget
{
    Q_OBJECT

public:
    explicit SourcesPanel(Engine *engine, QWidget *parent = nullptr);

    void setRun(const QString &run);
    /// All events so far, then each new one.
    void addEvents(const QList<Event> &events);
    /// Takes the seq of a Source event.
    void showSource(qint64 seq);

private:
    [[nodiscard]] QList<ShelfRow> flag(const UnseenLinksNote &links);
    void read(const ShelfRow &row);

    Engine *m_engine;
    Banner *m_warning;
    Shelf *m_shelf;
    QString m_run;
    QSet<QString> m_unseen;
};

} // namespace reins
