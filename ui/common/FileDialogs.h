#pragma once

#include <QFileDialog>

namespace reins {

// Each opens at once over its parent, and deletes itself. Connect to its fileSelected().

QFileDialog *askForFile(QWidget *parent, const QString &title, const QString &filter,
                        const QString &start = {});
QFileDialog *askWhereToSave(QWidget *parent, const QString &title, const QString &filter,
                            const QString &start = {});
QFileDialog *askForFolder(QWidget *parent, const QString &title, const QString &start = {});

} // namespace reins
