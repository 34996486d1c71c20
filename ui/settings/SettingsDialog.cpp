#include "ui/settings/SettingsDialog.h"

#include "ui/common/FormParts.h"
#include "ui/common/Labels.h"
#include "ui/settings/SettingsPage.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QShortcut>
#include <QStackedWidget>

namespace reins {

SettingsDialog::SettingsDialog(const QList<SettingsPage *> &pages, QWidget *parent)
    : QDialog(parent)
    , m_pages(pages)
    , m_search(new QLineEdit)
    , m_list(new QListWidget)
    , m_heading(makeHeading({}, 1.25))
    , m_stack(new QStackedWidget)
    , m_noMatch(makePlaceholder("noSettingMatches"))
    , m_close(makeButton(tr("Close"), "closeSettings"))
{
    setObjectName("settingsDialog");
    setWindowTitle(pages.size() == 1 ? pages.first()->windowTitle() : tr("Settings"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_heading->setObjectName("settingsHeading");
    for (SettingsPage *page : pages) {
        page->layout()->setContentsMargins({});
        m_stack->addWidget(page);
        auto *row = new QListWidgetItem(page->windowIcon(), page->windowTitle(), m_list);
        row->setSizeHint({0, fontMetrics().height() + 14});
    }
    m_stack->addWidget(m_noMatch);

    auto *columns = new QHBoxLayout;
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(columns, 1);
    QWidget *listColumn = makeListColumn();
    columns->addWidget(listColumn);
    if (pages.size() == 1)
        listColumn->hide();
    columns->addSpacing(8);
    auto *shown = new QVBoxLayout;
    columns->addLayout(shown, 1);
    shown->addWidget(m_heading);
    shown->addWidget(m_stack, 1);
    layout->addWidget(m_close, 0, Qt::AlignTrailing);
    resize(1120, 660);

    connect(m_list, &QListWidget::currentRowChanged, this, &SettingsDialog::showRow);
    connect(m_search, &QLineEdit::textChanged, this, &SettingsDialog::search);
    connect(m_close, &QPushButton::clicked, this, &QDialog::reject);
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this, [this] { showPage({}); });
    m_list->setCurrentRow(0);
}

QWidget *SettingsDialog::makeListColumn()
{
    m_search->setObjectName("settingsSearch");
    m_search->setPlaceholderText(tr("Search settings"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_list->setObjectName("settingsPages");
    m_list->setAccessibleName(tr("Pages"));
    m_list->setIconSize({16, 16});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto *column = new QWidget;
    column->setFixedWidth(fontMetrics().averageCharWidth() * 28);
    auto *layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->addWidget(m_search);
    layout->addWidget(m_list);
    return column;
}

void SettingsDialog::showPage(const QString &name)
{
    const auto found = std::ranges::find(m_pages, name, &QObject::objectName);
    if (found == m_pages.end()) {
        m_search->setFocus();
        m_search->selectAll();
        return;
    }
    m_search->clear();
    m_list->setCurrentRow(static_cast<int>(found - m_pages.begin()));
    m_list->setFocus();
}

void SettingsDialog::showRow(int row)
{
    m_heading->setText(row < 0 ? QString() : m_pages.at(row)->windowTitle());
    m_stack->setCurrentIndex(row < 0 ? m_stack->indexOf(m_noMatch) : row);
    for (int other = 0; other < m_list->count(); ++other) {
        const SettingsPage *page = m_pages.at(other);
        const bool leftUnsaved = other != row && page->isEdited();
        m_list->item(other)->setText(leftUnsaved ? tr("%1 *").arg(page->windowTitle()) : page->windowTitle());
        m_list->item(other)->setToolTip(leftUnsaved ? tr("Not saved") : QString());
    }
}

void SettingsDialog::search()
{
    const QStringList words = m_search->text().split(u' ', Qt::SkipEmptyParts);
    QList<int> matches;
    for (int row = 0; row < m_list->count(); ++row) {
        const bool match = m_pages.at(row)->mentions(words);
        m_list->setRowHidden(row, !match);
        if (match)
            matches.append(row);
    }
    m_noMatch->setText(tr("No setting matches “%1”.").arg(m_search->text().simplified()));
    const auto named = std::ranges::find_if(matches, [&](int row) {
        return std::ranges::any_of(words, [&](const QString &word) {
            return m_pages.at(row)->windowTitle().startsWith(word, Qt::CaseInsensitive);
        });
    });
    if (named != matches.end())
        m_list->setCurrentRow(*named);
    else if (!matches.contains(m_list->currentRow()))
        m_list->setCurrentRow(matches.value(0, -1));
    for (SettingsPage *page : std::as_const(m_pages))
        page->pointOut(words);
}

void SettingsDialog::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    const bool searching = focusWidget() == m_search;
    if (searching && (key == Qt::Key_Down || key == Qt::Key_Return || key == Qt::Key_Enter))
        m_list->setFocus();
    else if (searching && key == Qt::Key_Escape && !m_search->text().isEmpty())
        m_search->clear();
    else
        QDialog::keyPressEvent(event);
}

void SettingsDialog::done(int result)
{
    // A cell or a field hands over what was typed as it loses the keyboard.
    m_close->setFocus();
    QList<SettingsPage *> edited;
    for (SettingsPage *page : std::as_const(m_pages)) {
        if (!page->confirmClose()) {
            showPage(page->objectName());
            return;
        }
        if (page->isEdited())
            edited.append(page);
    }
    if (edited.isEmpty())
        QDialog::done(result);
    else
        askAbout(edited);
}

void SettingsDialog::askAbout(const QList<SettingsPage *> &edited)
{
    QStringList titles;
    for (const SettingsPage *page : edited)
        titles.append(page->windowTitle());
    auto *question = new QMessageBox(QMessageBox::Question, windowTitle(),
                                     tr("Save your changes to %1?").arg(titles.join(", ")),
                                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setDefaultButton(QMessageBox::Save);
    question->button(QMessageBox::Save)->setObjectName("saveAllSettings");
    question->button(QMessageBox::Discard)->setObjectName("discardSettings");
    question->button(QMessageBox::Cancel)->setObjectName("keepEditingSettings");
    connect(question, &QDialog::finished, this, [this, edited](int answer) {
        if (answer == QMessageBox::Save)
            saveAndClose(edited);
        else if (answer == QMessageBox::Discard)
            QDialog::done(Rejected);
    });
    question->open();
}

void SettingsDialog::saveAndClose(const QList<SettingsPage *> &edited)
{
    for (SettingsPage *page : edited) {
        if (!page->saveEdits()) {
            showPage(page->objectName());
            return;
        }
    }
    QDialog::done(Accepted);
}

} // namespace reins
