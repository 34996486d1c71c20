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
    [[nodiscard]] QStringList folders() const;
    [[nodiscard]] QStringList variables() const;

    QCheckBox *m_network;
    QListWidget *m_folders;
    QLineEdit *m_variables;
    QSpinBox *m_timeout;
    QCheckBox *m_noSandbox;
};

} // namespace reins
