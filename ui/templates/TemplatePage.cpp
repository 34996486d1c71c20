#include "ui/templates/TemplatePage.h"

#include "strategies/Registry.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/common/Labels.h"
#include "ui/editor/CodeEditor.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace reins {

TemplatePage::TemplatePage(const QString &dataFolder)
    : SettingsPage("templates", tr("Prompt Templates"), "file")
    , m_folder(dataFolder)
    , m_filter(new QLineEdit)
    , m_list(new QTreeWidget)
    , m_title(makeHeading())
    , m_editor(new CodeEditor)
    , m_placeholders(new QLabel)
    , m_status(new Banner)
    , m_reset(makeButton(tr("Reset"), "resetTemplate"))
    , m_save(makeButton(tr("Save"), "saveTemplate"))
{
    m_filter->setObjectName("templateFilter");
    m_filter->setAccessibleName(tr("Find a template"));
    m_filter->setPlaceholderText(tr("Find by name or wording"));
    m_filter->setClearButtonEnabled(true);
    m_editor->setObjectName("templateText");
    m_editor->setAccessibleName(tr("Template"));
    m_editor->setWrapping(true);
    m_placeholders->setObjectName("placeholders");
    m_placeholders->setWordWrap(true);
    m_placeholders->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_status->setObjectName("templateStatus");
    m_reset->setIcon(themedIcon("undo"));
    m_reset->setToolTip(tr("Go back to the template that Reins ships with"));
    m_save->setIcon(themedIcon("save"));
    m_save->setShortcut(QKeySequence::Save);
    layOut();
    listTemplates();

    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem *item) {
        if (const QString name = m_items.key(item); !name.isEmpty())
            showTemplate(name);
    });
    connect(m_filter, &QLineEdit::textChanged, this, &TemplatePage::filter);
    connect(m_editor, &CodeEditor::textChanged, this, &TemplatePage::takeEdit);
    connect(m_save, &QPushButton::clicked, this, [this] { save(m_name); });
    connect(m_reset, &QPushButton::clicked, this, &TemplatePage::reset);
    m_list->setCurrentItem(m_items.value(strategyGuides().first().mainTemplate));
}

void TemplatePage::layOut()
{
    auto *editing = new QVBoxLayout;
    editing->addWidget(m_title);
    editing->addWidget(m_editor, 1);
    editing->addWidget(m_placeholders);
    editing->addWidget(m_status);
    auto *choosing = new QVBoxLayout;
    choosing->setSpacing(6);
    choosing->addWidget(m_filter);
    choosing->addWidget(m_list, 1);
    auto *columns = new QHBoxLayout;
    columns->setSpacing(12);
    columns->addLayout(choosing, 2);
    columns->addLayout(editing, 5);
    editing->setSpacing(6);
    auto *foot = new QHBoxLayout;
    foot->addWidget(makeHint(tr("A run reads its templates when it starts or resumes.\nYours are kept in %1")
                                 .arg(m_folder.path())),
                    1);
    for (QPushButton *button : {m_reset, m_save})
        foot->addWidget(button, 0, Qt::AlignBottom);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(columns, 1);
    layout->addLayout(foot);
}

void TemplatePage::listTemplates()
{
    m_list->setObjectName("templateList");
    m_list->setAccessibleName(tr("Templates"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    QHash<QString, QTreeWidgetItem *> groups{{QString(), m_list->invisibleRootItem()}};
    for (const QString &name : TemplateFolder::names() + m_folder.describedCommands()) {
        const QString folder = name.section('/', 0, -2);
        QTreeWidgetItem *&group = groups[name.contains('/') ? folder : QString()];
        if (!group) {
            group = new QTreeWidgetItem(m_list, {folder});
            group->setFlags(Qt::ItemIsEnabled);
            group->setFont(0, m_title->font());
        }
        m_items.insert(name, new QTreeWidgetItem(group, {name.section('/', -1)}));
    }
    m_list->expandAll();
    for (const auto &[name, item] : m_items.asKeyValueRange())
        item->setText(1, m_folder.isChanged(name) ? tr("changed") : QString());
}

void TemplatePage::showTemplate(const QString &name)
{
    const Result<QString> stored = m_folder.text(name);
    m_name = name;
    m_stored = stored.value_or(QString());
    {
        const QSignalBlocker blocker(m_editor);
        m_editor->setText(m_unsaved.value(name, m_stored));
    }
    const QStringList placeholders = TemplateFolder::placeholdersIn(TemplateFolder::shipped(name));
    m_title->setText(name);
    m_placeholders->setText(placeholders.isEmpty() ? tr("This template has no placeholders.")
                                                   : tr("Placeholders: %1").arg(placeholders.join("  ")));
    m_status->showMessage(Tone::Bad, stored ? QString() : stored.error());
    refreshMarks();
}

void TemplatePage::filter(const QString &wanted)
{
    QStringList found;
    for (const QString &name : TemplateFolder::names() + m_folder.describedCommands()) {
        const QString text = m_unsaved.value(name, m_folder.text(name).value_or(QString()));
        if (name.contains(wanted, Qt::CaseInsensitive) || text.contains(wanted, Qt::CaseInsensitive))
            found.append(name);
    }
    for (int row = 0; row < m_list->topLevelItemCount(); ++row)
        m_list->topLevelItem(row)->setHidden(true);
    for (const auto &[name, item] : m_items.asKeyValueRange()) {
        item->setHidden(!found.contains(name));
        if (item->parent() && found.contains(name))
            item->parent()->setHidden(false);
    }
    if (!found.isEmpty() && !found.contains(m_name))
        m_list->setCurrentItem(m_items.value(found.first()));
}

void TemplatePage::takeEdit()
{
    if (const QString text = m_editor->text(); text == m_stored)
        m_unsaved.remove(m_name);
    else
        m_unsaved.insert(m_name, text);
    m_status->clear();
    refreshMarks();
}

void TemplatePage::refreshMarks()
{
    const bool unsaved = m_unsaved.contains(m_name);
    const bool changed = m_folder.isChanged(m_name);
    const QString storedMark = changed ? tr("changed") : QString();
    m_items.value(m_name)->setText(1, unsaved ? tr("not saved") : storedMark);
    m_save->setEnabled(unsaved);
    m_reset->setEnabled(unsaved || changed);
}

bool TemplatePage::save(const QString &name)
{
    m_list->setCurrentItem(m_items.value(name));
    const QString text = m_editor->text();
    if (const Result<> saved = m_folder.save(name, text); !saved) {
        m_status->showMessage(Tone::Bad, tr("Not saved. %1").arg(saved.error()));
        return false;
    }
    m_stored = text;
    takeEdit();
    if (const QStringList leftOut = TemplateFolder::leftOut(name, text); !leftOut.isEmpty()) {
        m_status->showMessage(
            Tone::Warning,
            tr("Saved without %1, so the model will not be told that.").arg(leftOut.join(", ")));
    } else {
        m_status->showMessage(Tone::Good, tr("Saved. It applies when a run next starts or resumes."));
    }
    return true;
}

bool TemplatePage::saveEdits()
{
    // A warning keeps the dialog open too, so that it is read.
    return std::ranges::all_of(m_unsaved.keys(), [this](const QString &name) {
        return save(name) && m_status->tone() != Tone::Warning;
    });
}

void TemplatePage::reset()
{
    // As an edit, so that it can be undone.
    m_editor->selectAll();
    m_editor->replaceSelectedText(TemplateFolder::shipped(m_name));
    m_editor->setFocus();
    if (save(m_name))
        m_status->showMessage(Tone::Good, tr("Reset. Ctrl+Z brings your text back."));
}

} // namespace reins
