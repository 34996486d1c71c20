#include "ui/models/ModelTablePage.h"

#include "llm/ModelTable.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <array>
#include <cmath>

namespace reins {

/// The columns after the name.
static constexpr std::array editedModelFields{"context_window", "input", "cached_input", "output"};

ModelTablePage::ModelTablePage(QString dataFolder)
    : SettingsPage("modelTable", tr("Models and Prices"), "graph")
    , m_dataFolder(std::move(dataFolder))
    , m_shipped(ModelTable::load({}).value_or(ModelTable()).entries())
    , m_table(new QTableWidget(0, editedModelFields.size() + 1))
    , m_problem(new Banner)
{
    m_problem->setObjectName("problem");
    setUpTable();
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(
        makeHint(tr("Prices are dollars per million tokens. Your own figures are bold, and an empty cell "
                    "takes the shipped figure. A run reads them when it starts or resumes.")));
    layout->addWidget(m_table, 1);
    layout->addWidget(m_problem);
    layout->addLayout(makeButtons());

    const Result<ModelTable> table = ModelTable::load(m_dataFolder);
    showEntries(table ? table->entries() : m_shipped);
    m_edited = false;
    if (!table) {
        // Saving would replace a file that the user may only have mistyped.
        m_problem->showMessage(Tone::Bad, table.error());
        m_table->setEnabled(false);
        for (QPushButton *button : findChildren<QPushButton *>())
            button->setEnabled(false);
    }
}

void ModelTablePage::setUpTable()
{
    m_table->setObjectName("models");
    m_table->setAccessibleName(tr("Models"));
    m_table->setHorizontalHeaderLabels(
        {tr("Model"), tr("Window"), tr("Input"), tr("Cached input"), tr("Output")});
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->verticalHeader()->hide();
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    connect(m_table, &QTableWidget::itemChanged, this, [this](QTableWidgetItem *item) {
        noteEdit();
        QFont font = item->font();
        font.setBold(item->text() != item->data(Qt::UserRole).toString());
        item->setFont(font);
    });
}

QLayout *ModelTablePage::makeButtons()
{
    QPushButton *add = makeButton(tr("Add model"), "addModel");
    QPushButton *reset = makeButton(tr("Reset selected"), "resetModel");
    QPushButton *resetAll = makeButton(tr("Reset all"), "resetModels");
    reset->setToolTip(tr("Goes back to the shipped figures, and removes a model that you added"));
    QPushButton *saveButton = makeButton(tr("Save"), "saveModels");
    saveButton->setIcon(themedIcon("save"));
    saveButton->setShortcut(QKeySequence::Save);
    auto *row = new QHBoxLayout;
    for (QPushButton *button : {add, reset, resetAll})
        row->addWidget(button);
    row->addStretch();
    row->addWidget(saveButton);

    connect(add, &QPushButton::clicked, this, &ModelTablePage::addModel);
    connect(reset, &QPushButton::clicked, this, &ModelTablePage::resetSelected);
    connect(resetAll, &QPushButton::clicked, this, [this] { showEntries(m_shipped); });
    connect(saveButton, &QPushButton::clicked, this, &ModelTablePage::saveEdits);
    return row;
}

void ModelTablePage::showEntries(const QJsonObject &entries)
{
    m_table->setRowCount(static_cast<int>(entries.size()));
    for (int row = 0; const QString &name : entries.keys())
        showEntry(row++, name, entries[name].toObject());
}

void ModelTablePage::showEntry(int row, const QString &name, const QJsonObject &fields)
{
    const auto figure = [](const QJsonValue &value) {
        return value.isDouble() ? QString::number(value.toDouble(), 'f', QLocale::FloatingPointShortest)
                                : QString();
    };
    const bool shipped = m_shipped.contains(name);
    auto *title = new QTableWidgetItem(name);
    title->setData(Qt::UserRole, shipped ? name : QString());
    title->setData(Qt::UserRole + 1, fields);
    title->setFlags(title->flags().setFlag(Qt::ItemIsEditable, !shipped));
    m_table->setItem(row, 0, title);
    for (int column = 1; const char *key : editedModelFields) {
        const QLatin1String field(key);
        auto *cell = new QTableWidgetItem(figure(fields[field]));
        cell->setData(Qt::UserRole, figure(m_shipped.value(name)[field]));
        cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        m_table->setItem(row, column++, cell);
    }
}

void ModelTablePage::addModel()
{
    const int row = m_table->rowCount();
    m_table->insertRow(row);
    showEntry(row, {}, {{"context_window", defaultContextWindow}});
    m_table->setCurrentCell(row, 0);
    m_table->editItem(m_table->item(row, 0));
}

void ModelTablePage::noteEdit()
{
    m_edited = true;
    if (m_problem->tone() == Tone::Good)
        m_problem->clear();
}

void ModelTablePage::resetSelected()
{
    for (int row = m_table->rowCount() - 1; row >= 0; --row) {
        if (!m_table->selectionModel()->rowIntersectsSelection(row))
            continue;
        noteEdit();
        if (const QString name = m_table->item(row, 0)->data(Qt::UserRole).toString(); name.isEmpty())
            m_table->removeRow(row);
        else
            showEntry(row, name, m_shipped.value(name).toObject());
    }
}

Result<QJsonObject> ModelTablePage::fieldsOf(int row) const
{
    QJsonObject fields = m_table->item(row, 0)->data(Qt::UserRole + 1).toJsonObject();
    for (int column = 1; const char *key : editedModelFields) {
        const QLatin1String field(key);
        const QString text = m_table->item(row, column++)->text().remove('$').trimmed();
        fields.remove(field);
        if (text.isEmpty())
            continue;
        bool isNumber = false;
        const double number = text.toDouble(&isNumber);
        if (!isNumber || !std::isfinite(number))
            return failure(tr("For the model %1, \"%2\" is not a number such as 32768 or 0.15.")
                               .arg(m_table->item(row, 0)->text(), text));
        fields.insert(field, number);
    }
    return fields;
}

Result<> ModelTablePage::save()
{
    QJsonObject entries;
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const QString name = m_table->item(row, 0)->text().trimmed();
        const Result<QJsonObject> fields = fieldsOf(row);
        if (fields && !name.isEmpty() && !entries.contains(name)) {
            entries.insert(name, *fields);
            continue;
        }
        m_table->setCurrentCell(row, 0);
        if (!fields)
            return failure(fields.error());
        return failure(name.isEmpty() ? tr("A model has no name.") : tr("%1 is listed twice.").arg(name));
    }
    return ModelTable::save(m_dataFolder, entries);
}

bool ModelTablePage::saveEdits()
{
    // A cell hands over what was typed as it loses the keyboard.
    m_table->setFocus();
    const Result<> saved = save();
    m_problem->showMessage(saved ? Tone::Good : Tone::Bad, saved ? tr("Saved.") : saved.error());
    m_edited = !saved;
    return saved.has_value();
}

} // namespace reins
