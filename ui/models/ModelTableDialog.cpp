#include "ui/models/ModelTableDialog.h"

#include "llm/ModelTable.h"
#include "ui/common/Banner.h"
#include "ui/wizard/FormParts.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <array>
#include <cmath>

namespace reins {

/// The columns after the name.
static constexpr std::array editedModelFields{"context_window", "input", "cached_input", "output"};

ModelTableDialog::ModelTableDialog(QString dataFolder, QWidget *parent)
    : QDialog(parent)
    , m_dataFolder(std::move(dataFolder))
    , m_shipped(ModelTable::load({}).value_or(ModelTable()).entries())
    , m_table(new QTableWidget(0, editedModelFields.size() + 1))
    , m_problem(new Banner)
{
    setObjectName("modelTable");
    setWindowTitle(tr("Models and Prices"));
    m_problem->setObjectName("problem");
    setUpTable();
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(
        makeHint(tr("Prices are dollars per million tokens. Your own figures are bold, and an empty cell "
                    "takes the shipped figure. A run reads them when it starts or resumes.")));
    layout->addWidget(m_table, 1);
    layout->addWidget(m_problem);
    layout->addLayout(makeButtons());
    resize(760, 540);

    const Result<ModelTable> table = ModelTable::load(m_dataFolder);
    showEntries(table ? table->entries() : m_shipped);
    if (!table) {
        // Saving would replace a file that the user may only have mistyped.
        m_problem->showMessage(Tone::Bad, table.error());
        m_table->setEnabled(false);
        for (QPushButton *button : findChildren<QPushButton *>())
            button->setEnabled(button->objectName() == "cancelModels");
    }
}

void ModelTableDialog::setUpTable()
{
    m_table->setObjectName("models");
    m_table->setAccessibleName(tr("Models"));
    m_table->setHorizontalHeaderLabels(
        {tr("Model"), tr("Window"), tr("Input"), tr("Cached input"), tr("Output")});
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->verticalHeader()->hide();
    m_table->setWordWrap(false);
    connect(m_table, &QTableWidget::itemChanged, this, [](QTableWidgetItem *item) {
        QFont font = item->font();
        font.setBold(item->text() != item->data(Qt::UserRole).toString());
        item->setFont(font);
    });
}

QLayout *ModelTableDialog::makeButtons()
{
    QPushButton *add = makeButton(tr("Add model"), "addModel");
    QPushButton *reset = makeButton(tr("Reset selected"), "resetModel");
    QPushButton *resetAll = makeButton(tr("Reset all"), "resetModels");
    reset->setToolTip(tr("Goes back to the shipped figures, and removes a model that you added"));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setObjectName("saveModels");
    buttons->button(QDialogButtonBox::Cancel)->setObjectName("cancelModels");
    auto *row = new QHBoxLayout;
    for (QWidget *widget : QWidgetList{add, reset, resetAll, buttons})
        row->addWidget(widget);

    connect(add, &QPushButton::clicked, this, &ModelTableDialog::addModel);
    connect(reset, &QPushButton::clicked, this, &ModelTableDialog::resetSelected);
    connect(resetAll, &QPushButton::clicked, this, [this] { showEntries(m_shipped); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    return row;
}

void ModelTableDialog::showEntries(const QJsonObject &entries)
{
    m_table->setRowCount(static_cast<int>(entries.size()));
    for (int row = 0; const QString &name : entries.keys())
        showEntry(row++, name, entries[name].toObject());
}

void ModelTableDialog::showEntry(int row, const QString &name, const QJsonObject &fields)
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

void ModelTableDialog::addModel()
{
    const int row = m_table->rowCount();
    m_table->insertRow(row);
    showEntry(row, {}, {{"context_window", defaultContextWindow}});
    m_table->setCurrentCell(row, 0);
    m_table->editItem(m_table->item(row, 0));
}

void ModelTableDialog::resetSelected()
{
    for (int row = m_table->rowCount() - 1; row >= 0; --row) {
        if (!m_table->selectionModel()->rowIntersectsSelection(row))
            continue;
        if (const QString name = m_table->item(row, 0)->data(Qt::UserRole).toString(); name.isEmpty())
            m_table->removeRow(row);
        else
            showEntry(row, name, m_shipped.value(name).toObject());
    }
}

Result<QJsonObject> ModelTableDialog::fieldsOf(int row) const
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

Result<> ModelTableDialog::save()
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

void ModelTableDialog::accept()
{
    if (const Result<> saved = save(); saved)
        QDialog::accept();
    else
        m_problem->showMessage(Tone::Bad, saved.error());
}

} // namespace reins
