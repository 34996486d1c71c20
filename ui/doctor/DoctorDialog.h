#pragma once

#include "doctor/Checks.h"

#include <QDialog>

class QLabel;

namespace reins {

/// The checks of `reins-cli doctor`, each filled in as it ends. It deletes itself when closed.
class DoctorDialog : public QDialog
{
    Q_OBJECT

public:
    DoctorDialog(doctor::Setup setup, QWidget *parent);
    ~DoctorDialog() override;
    Q_DISABLE_COPY_MOVE(DoctorDialog)

private:
    struct Row
    {
        doctor::Check check;
        QLabel *mark = nullptr;
        QLabel *state = nullptr;
        QLabel *text = nullptr;
    };

    void checkAll();
    static Task<> fillIn(DoctorDialog *dialog, qsizetype row);
    void showRow(const Row &row, const QIcon &mark, const QString &state, const QString &text);
    void copyReport() const;

    doctor::Setup m_setup;
    std::stop_source m_stop;
    QList<Row> m_rows;
    QPushButton *m_again;
    qsizetype m_running = 0;
};

} // namespace reins
