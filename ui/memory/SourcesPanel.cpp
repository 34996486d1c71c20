#include "ui/memory/SourcesPanel.h"

#include "engine/Engine.h"
#include "ui/common/Banner.h"
#include "ui/memory/SearchableList.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QJsonArray>

namespace reins {

SourcesPanel::SourcesPanel(Engine *engine, QWidget *parent)
    : SidePanel(parent)
    , m_engine(engine)
    , m_warning(new Banner)
    , m_list(new SearchableList("sources", tr("Search titles and addresses"),
                                tr("Pages that the agent reads are listed here, with their text.")))
{
    m_warning->setObjectName("unseenLinks");
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_warning);
    layout->addWidget(m_list, 1);
    connect(m_list, &SearchableList::chosen, this, &SourcesPanel::read);
}

void SourcesPanel::setRun(const RunSummary &run)
{
    m_run = run.id;
    m_unseen.clear();
    m_warning->clear();
    m_list->replaceRows({});
}

void SourcesPanel::addEvents(const QList<Event> &events)
{
    QList<ListRow> rows;
    for (const Event &event : events) {
        if (const auto *page = event.as<SourceEvent>()) {
            rows.append({event.seq, page->title.isEmpty() ? tr("Untitled") : page->title, page->url});
        } else if (const Note *note = event.asNote(Note::Kind::UnseenLinks)) {
            rows += flag(note->detailsAs<UnseenLinksNote>());
        }
    }
    m_list->model()->append(rows);
}

void SourcesPanel::showSource(qint64 seq)
{
    m_list->choose(seq);
}

QList<ListRow> SourcesPanel::flag(const UnseenLinksNote &links)
{
    const QString place = links.file.isEmpty() ? tr("the answer") : links.file;
    QList<ListRow> rows;
    for (const QString &url : links.urls) {
        if (m_unseen.contains(url))
            continue;
        m_unseen.insert(url);
        // Ids below zero cannot be taken for an event's.
        rows.append({.id = -m_unseen.size(),
                     .title = tr("Never seen, in %1").arg(place),
                     .detail = url,
                     .text = tr("The agent gave this address in %1, but it was in no page, search result or "
                                "message of the run. It may be made up.")
                                 .arg(place),
                     .flagged = true});
    }
    m_warning->showMessage(
        Tone::Warning,
        m_unseen.size() == 1
            ? tr("The agent gave an address that this run never saw.")
            : tr("The agent gave %L1 addresses that this run never saw.").arg(m_unseen.size()));
    return rows;
}

void SourcesPanel::read(const ListRow &row)
{
    m_list->read(row.id, row.detail, row.text);
    if (row.flagged)
        return;
    onReady(m_engine->sourceText(m_run, row.id), this, [this, row, run = m_run](const Result<QString> &text) {
        if (run == m_run)
            m_list->read(row.id, row.detail, text ? *text : text.error());
    });
}

} // namespace reins
