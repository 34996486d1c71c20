#include "ui/library/LibraryDialog.h"

#include "config/LibraryCsv.h"
#include "engine/Engine.h"
#include "ui/common/Banner.h"
#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"
#include "ui/library/EntryForm.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace reins {

LibraryDialog::LibraryDialog(Engine *engine, QWidget *parent)
    : QDialog(parent)
    , m_engine(engine)
    , m_search(new QLineEdit)
    , m_list(new QListWidget)
    , m_form(new EntryForm)
    , m_banner(new Banner)
    , m_undo(m_banner->addButton(tr("Undo"), "undoDelete"))
{
    setWindowTitle(tr("Prompt Library"));
    m_banner->setObjectName("libraryMessage");
    m_undo->setAutoDefault(false);
    m_undo->hide();
    auto *columns = new QHBoxLayout;
    columns->addWidget(makeListColumn(), 2);
    columns->addWidget(makeEntryColumn(), 3);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_banner);
    layout->addLayout(columns, 1);
    resize(900, 580);

    connect(m_search, &QLineEdit::textChanged, this, [this] { fillList(m_form->entry().id); });
    connect(m_list, &QListWidget::currentRowChanged, this, &LibraryDialog::showCurrent);
    connect(m_form, &EntryForm::changed, this, &LibraryDialog::refreshButtons);
    connect(m_undo, &QPushButton::clicked, this, [this] { save(m_deleted); });
    refreshButtons();
    load();
}

QPushButton *LibraryDialog::buttonFor(const QString &text, const char *name,
                                      const std::function<void()> &action)
{
    QPushButton *button = makeButton(text, name);
    connect(button, &QPushButton::clicked, this, action);
    return button;
}

QWidget *LibraryDialog::makeListColumn()
{
    m_search->setObjectName("librarySearch");
    m_search->setPlaceholderText(tr("Search goals, prompts, constraints and tips"));
    m_search->setAccessibleName(tr("Search"));
    m_search->setClearButtonEnabled(true);
    m_list->setObjectName("libraryList");
    m_list->setAccessibleName(tr("Entries"));
    m_list->setUniformItemSizes(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto *buttons = new QHBoxLayout;
    buttons->addWidget(buttonFor(tr("&Import CSV…"), "importLibrary", [this] { chooseImport(); }));
    buttons->addWidget(buttonFor(tr("&Export CSV…"), "exportLibrary", [this] { chooseExport(); }));
    buttons->addStretch();
    m_listColumn = new QWidget;
    auto *layout = new QVBoxLayout(m_listColumn);
    layout->setContentsMargins({});
    layout->addWidget(m_search);
    layout->addWidget(m_list);
    layout->addLayout(buttons);
    return m_listColumn;
}

QWidget *LibraryDialog::makeEntryColumn()
{
    const auto startRun = [this] {
        accept();
        emit runWanted(m_form->entry());
    };
    const auto revert = [this] {
        report(QString());
        showCurrent();
    };
    m_forEntry = {buttonFor(tr("St&art a Run…"), "runEntry", startRun),
                  buttonFor(tr("&Delete"), "deleteEntry", [this] { removeCurrent(); })};
    m_forEdit = {buttonFor(tr("&Save"), "saveEntry", [this] { save(m_form->entry()); }),
                 buttonFor(tr("&Revert"), "revertEntry", revert)};
    auto *buttons = new QHBoxLayout;
    for (QPushButton *button : m_forEntry + m_forEdit)
        buttons->addWidget(button);
    buttons->addStretch();
    buttons->addWidget(buttonFor(tr("&Close"), "closeLibrary", [this] { reject(); }));

    auto *column = new QWidget;
    auto *layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->addWidget(m_form, 1);
    layout->addLayout(buttons);
    return column;
}

void LibraryDialog::load(qint64 selected)
{
    onReady(m_engine->library(), this, [this, selected](const Result<QList<Lessons>> &entries) {
        if (!entries) {
            report(failure(entries.error()));
            return;
        }
        m_entries = *entries;
        fillList(selected);
        if (m_entries.isEmpty() && m_banner->text().isEmpty())
            m_banner->showMessage(Tone::Accent, tr("The library is empty. When a run of the meta strategy "
                                                   "reaches its goal, what it learnt is kept here."));
    });
}

static bool entryHasWords(const Lessons &entry, const QStringList &words)
{
    const QString text = (QStringList{entry.goal, entry.prompt} + entry.constraints + entry.tips).join('\n');
    return std::ranges::all_of(
        words, [&text](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
}

void LibraryDialog::fillList(qint64 selected)
{
    constexpr int longestTitle = 200;
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    int current = 0;
    for (const Lessons &entry : std::as_const(m_entries)) {
        if (!entryHasWords(entry, words))
            continue;
        current = entry.id == selected ? m_list->count() : current;
        (new QListWidgetItem(entry.goal.left(longestTitle).simplified(), m_list))
            ->setData(Qt::UserRole, entry.id);
    }
    m_list->setCurrentRow(current);
    showCurrent();
}

void LibraryDialog::showCurrent()
{
    const qint64 id = m_list->currentIndex().data(Qt::UserRole).toLongLong();
    const auto entry = std::ranges::find(std::as_const(m_entries), id, &Lessons::id);
    m_form->setEntry(entry == m_entries.cend() ? Lessons() : *entry);
    refreshButtons();
}

void LibraryDialog::refreshButtons()
{
    const bool chosen = m_list->currentRow() >= 0;
    const bool edited = m_form->isEdited();
    m_form->setEnabled(chosen);
    m_listColumn->setEnabled(!edited);
    m_undo->setEnabled(!edited);
    for (QPushButton *button : std::as_const(m_forEdit))
        button->setEnabled(edited);
    for (QPushButton *button : std::as_const(m_forEntry))
        button->setEnabled(chosen && !edited);
}

void LibraryDialog::save(const Lessons &entry)
{
    onReady(m_engine->editLibraryEntry(entry), this, [this, id = entry.id](const Result<> &saved) {
        report(saved ? Result<QString>() : failure(saved.error()));
        if (saved)
            load(id);
    });
}

void LibraryDialog::removeCurrent()
{
    m_deleted = m_form->entry();
    onReady(m_engine->removeLibraryEntry(m_deleted.id), this, [this](const Result<> &removed) {
        report(removed ? Result<QString>(tr("The entry was deleted.")) : failure(removed.error()));
        m_undo->setVisible(removed.has_value());
        load();
    });
}

void LibraryDialog::chooseImport()
{
    connect(
        askForFile(this, tr("Import into the Library"), tr("CSV files (*.csv *.tsv *.txt);;All files (*)")),
        &QFileDialog::fileSelected, this, &LibraryDialog::importFile);
}

void LibraryDialog::chooseExport()
{
    QFileDialog *chooser =
        askWhereToSave(this, tr("Export the Library"), tr("CSV files (*.csv);;All files (*)"));
    chooser->setDefaultSuffix("csv");
    connect(chooser, &QFileDialog::fileSelected, this, &LibraryDialog::exportFile);
}

void LibraryDialog::importFile(const QString &path)
{
    onReady(inWorker([path] { return loadLibraryCsv(path); }), this,
            [this](const Result<QList<Lessons>> &entries) {
                if (!entries) {
                    report(failure(entries.error()));
                    return;
                }
                onReady(m_engine->addToLibrary(*entries), this,
                        [this, count = entries->size()](const Result<qsizetype> &replaced) {
                            report(replaced ? Result<QString>(describeImport(count, *replaced))
                                            : failure(replaced.error()));
                            load();
                        });
            });
}

void LibraryDialog::exportFile(const QString &path)
{
    const auto write = [path, entries = m_entries] { return saveLibraryCsv(path, entries); };
    onReady(inWorker(write), this, [this](const Result<> &saved) {
        report(saved ? Result<QString>(tr("Entries exported: %1.").arg(m_entries.size()))
                     : failure(saved.error()));
    });
}

void LibraryDialog::report(const Result<QString> &outcome)
{
    m_undo->hide();
    m_banner->showMessage(outcome ? Tone::Good : Tone::Bad, outcome ? *outcome : outcome.error());
}

void LibraryDialog::reject()
{
    if (m_form->isEdited())
        report(failure(tr("Save or revert your edit first.")));
    else
        QDialog::reject();
}

} // namespace reins
