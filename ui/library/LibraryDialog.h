#pragma once

#include "agent/Lessons.h"
#include "util/Result.h"

#include <QDialog>

class QLineEdit;
class QListWidget;

namespace reins {

class Banner;
class Engine;
class EntryForm;

/// The prompt library. An edit must be saved or reverted before anything else is done.
class LibraryDialog : public QDialog
{
    Q_OBJECT

public:
    LibraryDialog(Engine *engine, QWidget *parent);

    void importFile(const QString &path);
    void exportFile(const QString &path);
    void reject() override;

signals:
    void runWanted(const reins::Lessons &entry);

private:
    QPushButton *buttonFor(const QString &text, const char *name, const std::function<void()> &action);
    QWidget *makeListColumn();
    QWidget *makeEntryColumn();
    void load(qint64 selected = 0);
    void fillList(qint64 selected);
    void showCurrent();
    void refreshButtons();
    void save(const Lessons &entry);
    void removeCurrent();
    void chooseImport();
    void chooseExport();
    void report(const Result<QString> &outcome);

    Engine *m_engine;
    QList<Lessons> m_entries;
    /// The one that was deleted last.
    Lessons m_deleted;
    QLineEdit *m_search;
    QListWidget *m_list;
    EntryForm *m_form;
    Banner *m_banner;
    QPushButton *m_undo;
    QWidget *m_listColumn = nullptr;
    QList<QPushButton *> m_forEdit;
    QList<QPushButton *> m_forEntry;
};

} // namespace reins
