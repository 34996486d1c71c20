#pragma once

#include "ui/settings/SettingsPage.h"
#include "util/Result.h"

#include <QJsonObject>

class QTableWidget;

namespace reins {

class Banner;

/// Edits the windows and prices of models. Saving writes what differs from the shipped figures to models.json
/// in the data folder, and keeps the fields of that file that the page does not show.
class ModelTablePage : public SettingsPage
{
    Q_OBJECT

public:
    explicit ModelTablePage(QString dataFolder);

    [[nodiscard]] bool isEdited() const override { return m_edited; }
    bool saveEdits() override;

private:
    void setUpTable();
    [[nodiscard]] QLayout *makeButtons();
    void showEntries(const QJsonObject &entries);
    void showEntry(int row, const QString &name, const QJsonObject &fields);
    void addModel();
    void noteEdit();
    void resetSelected();
    [[nodiscard]] Result<QJsonObject> fieldsOf(int row) const;
    [[nodiscard]] Result<> save();

    QString m_dataFolder;
    QJsonObject m_shipped;
    QTableWidget *m_table;
    Banner *m_problem;
    bool m_edited = false;
};

} // namespace reins
