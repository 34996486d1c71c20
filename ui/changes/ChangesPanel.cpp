#include "ui/changes/ChangesPanel.h"

#include "engine/rewind/Rewind.h"
#include "ui/changes/DiffView.h"
#include "ui/common/Banner.h"
#include "ui/common/FindBar.h"
#include "ui/common/Labels.h"
#include "ui/common/TextTable.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>

namespace reins {

ChangesPanel::ChangesPanel(Engine *engine, QWidget *parent)
    : SidePanel(parent)
    , m_engine(engine)
    , m_scope(new QComboBox)
    , m_total(makeHeading())
    , m_empty(makePlaceholder("noChanges"))
    , m_notice(new Banner)
    , m_list(new TextTable("changedFiles", tr("Changed files"), {tr("File"), tr("Change"), tr("Lines")}))
    , m_diff(new DiffView)
{
    m_scope->setObjectName("changesScope");
    m_scope->setAccessibleName(tr("Changes of"));
    m_scope->addItems({tr("Whole run"), tr("Last turn")});
    m_total->setObjectName("changesTotal");
    m_notice->setObjectName("changesNotice");
    m_list->setHeaderHidden(true);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setDefaultSectionSize(fontMetrics().averageCharWidth() * 12);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    auto *head = new QHBoxLayout;
    head->addWidget(m_total, 1);
    head->addWidget(m_scope);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addLayout(head);
    layout->addWidget(m_notice);
    layout->addWidget(m_list);
    layout->addWidget(m_diff, 1);
    layout->addWidget(m_empty, 1);
    layout->addWidget(m_diff->makeFindBar());
    showFiles({}, 0);

    m_pause.setSingleShot(true);
    m_pause.setInterval(200);
    connect(&m_pause, &QTimer::timeout, this, &ChangesPanel::reload);
    connect(m_scope, &QComboBox::currentIndexChanged, this, &ChangesPanel::reload);
    connect(m_list, &TextTable::currentRowChanged, this, [this](int row) {
        if (row >= 0 && !m_diff->scrollToFile(row))
            showFrom(row);
    });
    connect(m_diff, &DiffView::undoWanted, this, &ChangesPanel::askToUndo);
    connect(m_diff, &DiffView::lineChosen, this,
            [this](qsizetype file, int line) { emit fileChosen(m_files.value(file).path, line); });
}

void ChangesPanel::setRun(const RunSummary &run)
{
    m_run = run.id;
    m_turnStart = 0;
    m_firstShown = 0;
    m_notice->clear();
    showFiles({}, 0);
    reload();
}

void ChangesPanel::addEvents(const QList<Event> &events)
{
    for (const Event &event : events) {
        const auto *message = event.as<MessageEvent>();
        if (event.is<EndEvent>() && m_notice->tone() == Tone::Bad)
            m_notice->clear();
        if (message && !message->rewind)
            m_turnStart = event.seq;
        if ((message || event.is<FilesEvent>()) && !m_pause.isActive())
            m_pause.start();
    }
}

bool ChangesPanel::event(QEvent *event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::WindowActivate)
        reload();
    return SidePanel::event(event);
}

qint64 ChangesPanel::since() const
{
    return m_scope->currentIndex() == 0 ? 0 : m_turnStart;
}

void ChangesPanel::reload()
{
    if (!isVisible() || m_run.isEmpty())
        return;
    if (std::exchange(m_isLoading, true)) {
        m_pause.start();
        return;
    }
    onReady(reviewChanges(*m_engine, m_run, since()), this,
            [this, run = m_run, asked = since()](const Result<QList<FileDiff>> &files) {
                m_isLoading = false;
                if (run == m_run && files)
                    showFiles(*files, asked);
                else if (run == m_run)
                    report(files.error());
            });
}

void ChangesPanel::showFiles(const QList<FileDiff> &files, qint64 since)
{
    constexpr qsizetype mostInSight = 5;
    m_files = files;
    m_shownSince = since;
    LineCounts total;
    for (const FileDiff &file : files) {
        const LineCounts counts = LineCounts::of(file.text);
        total = {total.added + counts.added, total.removed + counts.removed};
    }
    m_total->setText(files.isEmpty()
                         ? QString()
                         : QString((files.size() == 1 ? tr("1 file") : tr("%L1 files").arg(files.size()))
                                   + "   " + total.text()));
    m_list->setRows(files.size(), [files](int row, int column) {
        const FileDiff &file = files.at(row);
        return column == 0
                   ? TextTable::Cell{file.path}
                   : TextTable::Cell{column == 1 ? file.kind : LineCounts::of(file.text).text(), Tone::Muted};
    });
    m_list->setFixedHeight(int(std::min(files.size(), mostInSight) * m_list->lineHeight())
                           + (2 * m_list->frameWidth()));
    m_list->setVisible(files.size() > 1);
    m_diff->setVisible(!files.isEmpty());
    m_empty->setVisible(files.isEmpty());
    m_empty->setText(since == 0 ? tr("What the agent changes in your files appears here.")
                                : tr("No file has changed since your last message."));
    showFrom(m_firstShown < files.size() ? m_firstShown : 0);
}

void ChangesPanel::showFrom(qsizetype file)
{
    const bool isElsewhere = std::exchange(m_firstShown, file) != file;
    m_diff->showSheet(DiffSheet::of(m_files, file));
    if (isElsewhere)
        m_diff->scrollToFile(file);
}

void ChangesPanel::askToUndo(qsizetype file, std::optional<int> hunk)
{
    const FileDiff diff = m_files.value(file);
    const RewindTarget target{
        .scope = RewindScope::Changes, .seq = m_shownSince, .path = diff.path, .hunk = hunk};
    if (!diff.userEdited) {
        undo(diff, target);
        return;
    }
    m_notice->removeButtons();
    connect(m_notice->addButton(tr("Undo anyway"), "undoAnyway"), &QPushButton::clicked, this,
            [=, this] { undo(diff, target); });
    connect(m_notice->addButton(tr("Keep")), &QPushButton::clicked, m_notice, &Banner::clear);
    m_notice->showMessage(
        Tone::Warning,
        tr("You have edited %1 where the agent did, so this may undo your edit too.").arg(diff.path));
}

void ChangesPanel::undo(const FileDiff &file, const RewindTarget &target)
{
    if (std::exchange(m_isUndoing, true))
        return;
    m_notice->clear();
    const auto conclude = [this](const QString &problem) {
        m_isUndoing = false;
        report(problem);
        reload();
    };
    onReady(previewRewind(*m_engine, m_run, target), this,
            [=, this, run = m_run](const Result<QList<PathChange>> &plan) {
                if (!plan) {
                    conclude(plan.error());
                    return;
                }
                const auto change = std::ranges::find(*plan, file.path, &PathChange::path);
                if (change == plan->end() || !areAlike(change->from, file.present))
                    conclude(tr("%1 has changed since the diff was made. Look again.").arg(file.path));
                else if (change->isFinal() || change->isImpossible())
                    conclude(file.path + ": " + change->warning());
                else
                    onReady(applyRewind(*m_engine, run, target, {*change}), this,
                            [conclude](const Result<RewindOutcome> &outcome) {
                                conclude(outcome ? outcome->problems.value(0) : outcome.error());
                            });
            });
}

void ChangesPanel::report(const QString &problem)
{
    m_notice->removeButtons();
    m_notice->showMessage(Tone::Bad, problem);
}

} // namespace reins
