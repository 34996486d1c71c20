#pragma once

#include "archive/Archive.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;

namespace reins {

class Banner;
class TextTable;

/// Lists the files that an export would hold, and writes it.
class ExportDialog : public QDialog
{
    Q_OBJECT

public:
    /// The keys are those to keep out of it.
    ExportDialog(Engine *engine, RunSummary run, QStringList keys, QWidget *parent);

signals:
    void exported(const QString &path);

private:
    void listFiles();
    void choosePath();
    void save(const QString &path);
    [[nodiscard]] ExportOrder order() const;

    Engine *m_engine;
    RunSummary m_run;
    QStringList m_keys;
    QComboBox *m_format;
    QComboBox *m_choice;
    TextTable *m_files;
    QLabel *m_total;
    Banner *m_problem;
    QPushButton *m_save = nullptr;
};

} // namespace reins
