#include "ui/common/FileDialogs.h"

#include <QDir>

namespace reins {

static QFileDialog *openedInMode(QFileDialog *dialog, QFileDialog::FileMode mode)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    dialog->setOption(QFileDialog::ShowDirsOnly, mode == QFileDialog::Directory);
    dialog->setAcceptMode(mode == QFileDialog::AnyFile ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->open();
    return dialog;
}

QFileDialog *askForFile(QWidget *parent, const QString &title, const QString &filter, const QString &start)
{
    return openedInMode(new QFileDialog(parent, title, start, filter), QFileDialog::ExistingFile);
}

QFileDialog *askWhereToSave(QWidget *parent, const QString &title, const QString &filter,
                            const QString &start)
{
    return openedInMode(new QFileDialog(parent, title, start, filter), QFileDialog::AnyFile);
}

QFileDialog *askForFolder(QWidget *parent, const QString &title, const QString &start)
{
    return openedInMode(new QFileDialog(parent, title, start.isEmpty() ? QDir::homePath() : start),
                        QFileDialog::Directory);
}

} // namespace reins
