#pragma once

#include "ui/wizard/OptionsForm.h"

class QCheckBox;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace reins {

/// What the code that an agent runs may reach, beyond its workspace.
class SandboxForm : public OptionsForm
{
    Q_OBJECT

public:
    explicit SandboxForm(QWidget *parent = nullptr);

    void setOptions(const RunOptions &options, const Secrets &secrets) override;
    void applyTo(RunOptions &options) const override;
    [[nodiscard]] QString problem() const override;

private:
    [[nodiscard]] QLayout *makeFolderList();
    void addFolder(const QString &folder, bool writable);
    [[nodiscard]] QStringList folders(bool writable) const;
    [[nodiscard]] QStringList hosts() const;
    [[nodiscard]] QStringList variables() const;

    QCheckBox *m_network;
    QListWidget *m_folders;
    QLineEdit *m_variables;
    QLineEdit *m_hosts;
    QSpinBox *m_timeout;
    QSpinBox *m_memory;
    QSpinBox *m_processes;
    QSpinBox *m_diskReserve;
    QCheckBox *m_noSandbox;
};

} // namespace reins
