#pragma once

#include "core/RunOptions.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace reins {

/// What the code that an agent runs may reach, beyond its workspace.
class ReachForm : public QWidget
{
    Q_OBJECT

public:
    explicit ReachForm(QWidget *parent = nullptr);

    void setOptions(const RunOptions &options);
    void applyTo(RunOptions &options) const;
    /// Empty when the form is fit to use.
    [[nodiscard]] QString problem() const;

signals:
    void changed();

private:
    [[nodiscard]] QLayout *makeFolderList();
    [[nodiscard]] QStringList folders() const;
    [[nodiscard]] QStringList variables() const;

    QCheckBox *m_network;
    QListWidget *m_folders;
    QLineEdit *m_variables;
    QSpinBox *m_timeout;
    QCheckBox *m_noSandbox;
};

} // namespace reins
