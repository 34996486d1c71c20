#pragma once

#include "core/Result.h"

#include <QDialog>
#include <QJsonObject>

class QTableWidget;

namespace reins {

class Banner;

/// Edits the windows and prices of models. Saving writes what differs from the shipped figures to models.json
/// in the data folder, and keeps the fields of that file that the dialog does not show.
class ModelTableDialog : public QDialog
{
    Q_OBJECT

public:
    explicit ModelTableDialog(QString dataFolder, QWidget *parent = nullptr);

    void accept() override;

private:
    void setUpTable();
    [[nodiscard]] QLayout *makeButtons();
    void showEntries(const QJsonObject &entries);
    void showEntry(int row, const QString &name, const QJsonObject &fields);
    void addModel();
    void resetSelected();
    [[nodiscard]] Result<QJsonObject> fieldsOf(int row) const;
    [[nodiscard]] Result<> save();

    QString m_dataFolder;
    QJsonObject m_shipped;
    QTableWidget *m_table;
    Banner *m_problem;
};

} // namespace reins
