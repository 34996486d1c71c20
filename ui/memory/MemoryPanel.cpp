#include "ui/memory/MemoryPanel.h"

#include "engine/Engine.h"
#include "ui/common/Banner.h"
#include "ui/memory/SearchableList.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QShortcut>
#include <QTreeView>

namespace reins {

static constexpr qint64 summaryRowId = -1;

static QString originOfMemory(const Memory &memory)
{
    switch (memory.kind) {
    case Memory::Kind::Step:
        return MemoryPanel::tr("Step %1").arg(memory.step);
    case Memory::Kind::Page:
        return MemoryPanel::tr("Page: %1").arg(memory.title.isEmpty() ? memory.url : memory.title);
    case Memory::Kind::Note:
        return MemoryPanel::tr("Note, for all runs");
    }
    std::unreachable();
}

MemoryPanel::MemoryPanel(Engine *engine, QWidget *parent)
    : SidePanel(parent)
    , m_engine(engine)
    , m_list(new SearchableList("memory", tr("Search memories"),
                                tr("The agent's steps, pages and notes are kept here for it to recall.")))
    , m_delete(new QPushButton(themedIcon("remove"), tr("Delete")))
    , m_question(new Banner)
    , m_problem(new Banner)
{
    m_delete->setObjectName("deleteMemory");
    m_delete->setEnabled(false);
    m_question->setObjectName("forgetQuestion");
    m_list->addBesideSearch(m_delete);
    m_list->list()->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->list()->header()->setSectionResizeMode(0, QHeaderView::Fixed);
    m_list->list()->header()->resizeSection(0, fontMetrics().averageCharWidth() * 20);
    m_reload.setSingleShot(true);
    m_reload.setInterval(std::chrono::seconds(1));
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_problem);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_question);

    auto *deleteKey = new QShortcut(QKeySequence::Delete, m_list->list());
    deleteKey->setContext(Qt::WidgetShortcut);
    connect(deleteKey, &QShortcut::activated, m_delete, &QPushButton::click);
    connect(m_delete, &QPushButton::clicked, this, &MemoryPanel::askToForget);
    connect(m_question->addButton(tr("Delete"), "confirmForget"), &QPushButton::clicked, this,
            &MemoryPanel::forget);
    connect(m_question->addButton(tr("Keep"), "keepMemory"), &QPushButton::clicked, m_question,
            &Banner::clear);
    connect(&m_reload, &QTimer::timeout, this, &MemoryPanel::load);
    connect(m_list, &SearchableList::chosen, this,
            [this](const ListRow &row) { m_list->read(row.id, row.title, row.detail); });
    connect(m_list, &SearchableList::selectionChanged, this, [this] {
        const QList<qint64> selected = selectedMemories();
        m_delete->setEnabled(!selected.isEmpty());
        if (selected != m_toForget)
            m_question->clear();
    });
}

void MemoryPanel::setRun(const RunSummary &run)
{
    m_run = run.id;
    m_summary.clear();
    m_list->replaceRows({});
    load();
}

void MemoryPanel::addEvents(const QList<Event> &events)
{
    for (const Event &event : events) {
        if (const Note *summary = event.asNote(Note::Kind::Summary))
            m_summary = summary->text;
    }
    if (isVisible() && !m_reload.isActive())
        m_reload.start();
}

void MemoryPanel::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    load();
}

void MemoryPanel::load()
{
    if (m_run.isEmpty() || !isVisible())
        return;
    onReady(m_engine->memories(m_run), this, [this, run = m_run](const Result<QList<Memory>> &memories) {
        if (run != m_run)
            return;
        m_problem->showMessage(Tone::Bad, memories ? QString() : memories.error());
        if (memories)
            showMemories(*memories);
    });
}

void MemoryPanel::showMemories(const QList<Memory> &memories)
{
    QList<ListRow> rows;
    if (!m_summary.isEmpty())
        rows.append({summaryRowId, tr("Running summary"), m_summary});
    for (const Memory &memory : memories)
        rows.append({memory.id, originOfMemory(memory), memory.text, memory.url});
    const bool first = m_list->model()->rowCount() == 0;
    m_list->replaceRows(rows);
    if (first && !m_summary.isEmpty())
        m_list->choose(summaryRowId);
}

QList<qint64> MemoryPanel::selectedMemories() const
{
    QList<qint64> ids = m_list->selectedIds();
    ids.removeAll(summaryRowId);
    return ids;
}

void MemoryPanel::askToForget()
{
    m_toForget = selectedMemories();
    const QString question = m_toForget.size() == 1
                                 ? tr("Delete this memory for good?")
                                 : tr("Delete these %L1 memories for good?").arg(m_toForget.size());
    m_question->showMessage(Tone::Warning,
                            question + ' '
                                + tr("The timeline and the recent history in the prompt stay as they are."));
}

void MemoryPanel::forget()
{
    m_question->clear();
    onReady(m_engine->forget(m_run, std::exchange(m_toForget, {})), this, [this](const Result<> &done) {
        if (done)
            load();
        else
            m_problem->showMessage(Tone::Bad, done.error());
    });
}

} // namespace reins
