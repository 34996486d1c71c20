#pragma once

#include "options/RunOptions.h"
#include "util/Result.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;

namespace reins {

class Banner;
class Engine;

/// Asks for a program that needs no terminal, and starts recording it.
class RecordDialog : public QDialog
{
    Q_OBJECT

public:
    RecordDialog(Engine *engine, const QString &folder, QWidget *parent);

    /// Closes once the program has started.
    void accept() override;

signals:
    void started(const QString &run);

private:
    [[nodiscard]] Result<RunOptions> options() const;

    Engine *m_engine;
    QLineEdit *m_command;
    QLineEdit *m_folder;
    QLineEdit *m_server;
    QCheckBox *m_approves;
    QCheckBox *m_holds;
    Banner *m_problem;
    QPushButton *m_record;
};

} // namespace reins
