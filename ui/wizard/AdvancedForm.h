#pragma once

#include "ui/wizard/OptionsForm.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace reins {

/// What few runs need: the API, memory settings, the user's own Python, speech, and the keys for posting on
/// X.
class AdvancedForm : public OptionsForm
{
    Q_OBJECT

public:
    explicit AdvancedForm(QWidget *parent = nullptr);

    void setOptions(const RunOptions &options, const Secrets &secrets) override;
    void applyTo(RunOptions &options) const override;
    void applyKeysTo(Secrets &secrets) const override;
    [[nodiscard]] QString problem() const override;

    /// Leaves out the API, which is chosen for each run and never saved, and shows the keys for X.
    void showOnlyWhatIsSaved();

private:
    QFormLayout *m_form;
    QComboBox *m_api;
    QLineEdit *m_embeddingModel;
    QSpinBox *m_historyCap;
    QLineEdit *m_python;
    QCheckBox *m_instructions;
    QCheckBox *m_listAll;
    QCheckBox *m_speak;
    QLineEdit *m_consumerKey;
    QLineEdit *m_consumerSecret;
    QLineEdit *m_accessToken;
    QLineEdit *m_accessSecret;
};

} // namespace reins
