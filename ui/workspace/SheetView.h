#pragma once

#include <QWidget>

#include <memory>

class QLabel;
class QTableView;

namespace reins {

class Banner;
class SheetModel;
struct Sheet;

/// Shows a CSV or TSV file as a table that can be sorted and copied from.
class SheetView : public QWidget
{
    Q_OBJECT

public:
    explicit SheetView(const QString &fileName, QWidget *parent = nullptr);

    /// Keeps the order and the reader's place.
    void showSheet(const std::shared_ptr<const Sheet> &sheet);

private:
    void addTableActions();
    void describe();
    void fitColumns();
    void copy();

    SheetModel *m_model;
    QLabel *m_title;
    Banner *m_doubt;
    QTableView *m_table;
    QLabel *m_size;
    /// The names of the columns when they were last given their widths.
    QStringList m_fitted;
    /// The current cell's column and row before the model's last reset.
    QPoint m_current;
};

} // namespace reins
