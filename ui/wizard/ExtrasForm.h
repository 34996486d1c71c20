#pragma once

#include "core/RunOptions.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace reins {

/// What few runs need: the API, memory settings, the user's own Python, speech, and the keys for posting on
/// X.
class ExtrasForm : public QWidget
{
    Q_OBJECT

public:
    explicit ExtrasForm(QWidget *parent = nullptr);

    void setOptions(const RunOptions &options, const Secrets &secrets);
    void applyTo(RunOptions &options) const;
    void applyTo(Secrets &secrets) const;
    /// Empty when the form is fit to use.
    [[nodiscard]] QString problem() const;

signals:
    void changed();

private:
    QComboBox *m_api;
    QLineEdit *m_embeddingModel;
    QSpinBox *m_historyCap;
    QLineEdit *m_python;
    QCheckBox *m_speak;
    QLineEdit *m_consumerKey;
    QLineEdit *m_consumerSecret;
    QLineEdit *m_accessToken;
    QLineEdit *m_accessSecret;
};

} // namespace reins
