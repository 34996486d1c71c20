#pragma once

#include "ui/wizard/OptionsForm.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace reins {

/// How an agent searches and reads the web, and which hosts it may visit.
class WebForm : public OptionsForm
{
    Q_OBJECT

public:
    explicit WebForm(QWidget *parent = nullptr);

    void setOptions(const RunOptions &options, const Secrets &secrets) override;
    void applyTo(RunOptions &options) const override;
    void applyKeysTo(Secrets &secrets) const override;
    [[nodiscard]] QString problem() const override;

private:
    [[nodiscard]] SearchProvider provider() const;
    void followProvider();

    QFormLayout *m_form;
    QComboBox *m_provider;
    QLineEdit *m_searxngUrl;
    QLineEdit *m_braveKey;
    QLineEdit *m_serpApiKey;
    QLabel *m_providerHint;
    QLineEdit *m_contact;
    QLineEdit *m_allowed;
    QLineEdit *m_denied;
    QCheckBox *m_render;
};

} // namespace reins
