#pragma once

#include "ui/common/SidePanel.h"

#include <QSet>

namespace reins {

class Banner;
class Engine;
class SearchableList;
struct ListRow;

/// The pages that a run has read, and the addresses that it gave without having seen them. A page's text is
/// fetched from the journal when it is chosen.
class SourcesPanel : public SidePanel
{
    Q_OBJECT

public:
    explicit SourcesPanel(Engine *engine, QWidget *parent = nullptr);

    void setRun(const RunSummary &run) override;
    void addEvents(const QList<Event> &events) override;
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
