#pragma once

#include "events/Event.h"

#include <QSet>
#include <QWidget>

namespace reins {

class Banner;
class Engine;
class SearchableList;
struct ListRow;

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
    [[nodiscard]] QList<ListRow> flag(const UnseenLinksNote &links);
    void read(const ListRow &row);

    Engine *m_engine;
    Banner *m_warning;
    SearchableList *m_list;
    QString m_run;
    QSet<QString> m_unseen;
};

} // namespace reins
