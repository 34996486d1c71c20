#include "ui/runs/RunActions.h"

#include "config/Settings.h"
#include "engine/Engine.h"
#include "session/ServerKeys.h"
#include "ui/common/FileDialogs.h"
#include "ui/find/FindPanel.h"
#include "ui/runs/ExportDialog.h"
#include "ui/runs/RunListModel.h"
#include "util/Async.h"

#include <QAbstractItemView>
#include <QInputDialog>
#include <QMenu>
#include <QPushButton>

namespace reins {

RunActions::RunActions(Engine *engine, const ServerKeys *keys, const RunOptions *defaults,
                       const RunListModel *runs, QAbstractItemView *list)
    : m_engine(engine)
    , m_keys(keys)
    , m_defaults(defaults)
    , m_runs(runs)
    , m_list(list)
    , m_import(addChore("importRun", tr("&Import Run…"), QKeySequence::Open, &RunActions::chooseImport))
    , m_export(addChore("exportRun", tr("&Export Run…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                        &RunActions::exportCurrent))
    , m_find(
          addChore("findInRuns", tr("&Find in Runs…"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, &RunActions::find))
    , m_compare(addChore("compareRuns", tr("&Compare Runs…"), Qt::CTRL | Qt::SHIFT | Qt::Key_D,
                         &RunActions::compareCurrent))
    , m_rename(addChore("renameRun", tr("&Rename Run…"), Qt::Key_F2, &RunActions::renameCurrent))
    , m_delete(addChore("deleteRun", tr("&Delete Run…"), Qt::Key_Delete, &RunActions::askToDelete))
{
    setObjectName("runNotice");
    m_export->setIcon(themedIcon("save"));
    m_find->setIcon(themedIcon("search"));
    m_rename->setIcon(themedIcon("edit"));
    m_delete->setIcon(themedIcon("remove"));
    // Anywhere else, these keys are not about runs.
    for (QAction *action : {m_rename, m_delete}) {
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setWhatsThis(tr("In the list of runs"));
        list->addAction(action);
    }
    list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(list, &QWidget::customContextMenuRequested, this, &RunActions::showListMenu);
    connect(list->selectionModel(), &QItemSelectionModel::currentChanged, this, &RunActions::refresh);
    refresh();
}

void RunActions::addActionsTo(QMenu *menu) const
{
    menu->addActions({m_import, m_export});
    menu->addSeparator();
    menu->addActions({m_compare, m_rename, m_delete});
}

QAction *RunActions::addChore(const QString &name, const QString &text, const QKeySequence &key,
                              void (RunActions::*act)())
{
    auto *action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(key);
    connect(action, &QAction::triggered, this, act);
    return action;
}

void RunActions::refresh()
{
    // Runs share titles, so the question would seem to be about the one now shown.
    if (findChild<QPushButton *>("confirmDelete"))
        clear();
    for (QAction *action : {m_export, m_compare, m_rename, m_delete})
        action->setEnabled(m_list->currentIndex().isValid());
}

void RunActions::showListMenu(const QPoint &position)
{
    auto *menu = new QMenu(m_list);
    menu->setObjectName("runListMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const QModelIndex index = m_list->indexAt(position); index.isValid()) {
        m_list->setCurrentIndex(index);
        menu->addActions({m_compare, m_export, m_rename, m_delete});
        menu->addSeparator();
    }
    menu->addActions({m_find, m_import});
    menu->popup(m_list->viewport()->mapToGlobal(position));
}

void RunActions::report(Tone tone, const QString &text)
{
    removeButtons();
    connect(addButton(tr("Dismiss"), "dismissNotice"), &QPushButton::clicked, this, &Banner::clear);
    showMessage(tone, text);
}

RunSummary RunActions::current() const
{
    return m_runs->summary(m_list->currentIndex());
}

void RunActions::chooseImport()
{
    connect(askForFile(window(), tr("Import a Run"), tr("Exported runs (*.json);;All files (*)")),
            &QFileDialog::fileSelected, this, &RunActions::importFile);
}

void RunActions::importFile(const QString &path)
{
    RunOptions own = loadDefaults(m_engine->dataFolder());
    if (own.model.isEmpty() && own.localModel.isEmpty())
        own = *m_defaults;
    own.workspace.clear();
    own.check.clear();
    report(Tone::Muted, tr("Importing %1…").arg(path));
    onReady(importRun(*m_engine, path, own), this, [this](const Result<Imported> &imported) {
        report(imported ? Tone::Good : Tone::Bad, imported ? imported->text() : imported.error());
        if (imported)
            emit runsChanged(imported->run.id);
    });
}

void RunActions::exportCurrent()
{
    auto *dialog = new ExportDialog(m_engine, current(), m_keys->typedAndStored(), window());
    connect(dialog, &ExportDialog::exported, this,
            [this](const QString &path) { report(Tone::Good, tr("Exported to %1.").arg(path)); });
    dialog->open();
}

void RunActions::find()
{
    if (!m_finder) {
        m_finder = new FindPanel(m_engine, window());
        connect(m_finder, &FindPanel::matchChosen, this, &RunActions::stepWanted);
        connect(this, &RunActions::runsChanged, m_finder, &FindPanel::search);
    }
    emit findPanelWanted(m_finder);
    m_finder->present();
}

void RunActions::compareCurrent()
{
    emit comparisonWanted(current().id, {});
}

void RunActions::renameCurrent()
{
    const RunSummary run = current();
    auto *dialog = new QInputDialog(window());
    dialog->setObjectName("renameDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Rename Run"));
    dialog->setLabelText(tr("&Name"));
    dialog->setOkButtonText(tr("Rename"));
    dialog->setTextValue(run.title);
    dialog->resize(420, dialog->sizeHint().height());
    connect(dialog, &QInputDialog::textValueSelected, this, [this, run](const QString &name) {
        onReady(m_engine->rename(run.id, name), this, [this](const Result<> &renamed) {
            report(Tone::Bad, renamed ? QString() : renamed.error());
            emit runsChanged({});
        });
    });
    dialog->open();
}

void RunActions::askToDelete()
{
    const RunSummary run = current();
    if (run.status == RunStatus::Running) {
        report(Tone::Warning, tr("“%1” is running. Stop it first.").arg(run.title));
        return;
    }
    removeButtons();
    connect(addButton(tr("Delete"), "confirmDelete"), &QPushButton::clicked, this,
            [this, run] { remove(run); });
    QPushButton *keep = addButton(tr("Keep"), "keepRun");
    connect(keep, &QPushButton::clicked, this, [this] {
        clear();
        m_list->setFocus();
    });
    showMessage(Tone::Warning, tr("Delete “%1”, with its steps, its notes and the earlier versions of its "
                                  "files? This cannot be undone. Its "
                                  "forks stay, and so does its workspace, %2.")
                                   .arg(run.title, run.workspace));
    keep->setFocus();
}

void RunActions::remove(const RunSummary &run)
{
    m_list->setFocus();
    report(Tone::Muted, tr("Deleting “%1”…").arg(run.title));
    onReady(deleteRun(*m_engine, run.id), this, [this, run](const Result<qint64> &freed) {
        if (freed)
            report(Tone::Good,
                   tr("Deleted “%1”, which freed %2.").arg(run.title, QLocale().formattedDataSize(*freed)));
        else
            report(Tone::Bad, freed.error());
        emit runsChanged({});
    });
}

} // namespace reins
