#pragma once

#include "agent/RunStatus.h"
#include "options/RunOptions.h"
#include "ui/common/Banner.h"

class QAbstractItemView;
class QMenu;

namespace reins {

class Engine;
class FindPanel;
class RunListModel;
class ServerKeys;

/// Import, export, find, compare, rename and delete, for the menu bar and the run list's menu. It is the
/// banner that asks before a deletion, and that tells how each went.
class RunActions : public Banner
{
    Q_OBJECT

public:
    /// An imported run takes the saved settings, or these defaults where no model is saved.
    RunActions(Engine *engine, const ServerKeys *keys, const RunOptions *defaults, const RunListModel *runs,
               QAbstractItemView *list);

    void addActionsTo(QMenu *menu) const;
    [[nodiscard]] QAction *findAction() const { return m_find; }

signals:
    /// Give it a place.
    void findPanelWanted(QWidget *panel);
    /// The list is out of date. The run to show afterwards may be empty.
    void runsChanged(const QString &toShow);
    void stepWanted(const QString &run, int step, const QString &text);
    /// The second is empty, for the window to choose.
    void comparisonWanted(const QString &runA, const QString &runB);

private:
    QAction *addChore(const QString &name, const QString &text, const QKeySequence &key,
                      void (RunActions::*act)());
    void refresh();
    void showListMenu(const QPoint &position);
    void report(Tone tone, const QString &text);
    [[nodiscard]] RunSummary current() const;

    void chooseImport();
    void importFile(const QString &path);
    void exportCurrent();
    void find();
    void compareCurrent();
    void renameCurrent();
    void askToDelete();
    void remove(const RunSummary &run);

    Engine *m_engine;
    const ServerKeys *m_keys;
    const RunOptions *m_defaults;
    const RunListModel *m_runs;
    QAbstractItemView *m_list;
    QAction *m_import;
    QAction *m_export;
    QAction *m_find;
    QAction *m_compare;
    QAction *m_rename;
    QAction *m_delete;
    /// Made on first use, and kept so that its text is.
    FindPanel *m_finder = nullptr;
};

} // namespace reins
