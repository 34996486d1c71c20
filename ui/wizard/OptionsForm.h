#pragma once

#include "options/RunOptions.h"

#include <QWidget>

namespace reins {

/// Edits one part of a run's options. The wizard, a run's settings and the settings for new runs are each
/// made of these.
class OptionsForm : public QWidget
{
    Q_OBJECT

public:
    using QWidget::QWidget;

    virtual void setOptions(const RunOptions &options, const Secrets &secrets) = 0;
    /// Leaves alone what the form does not show.
    virtual void applyTo(RunOptions &options) const = 0;
    virtual void applyKeysTo(Secrets & /*secrets*/) const {}
    /// Empty when the form is fit to use.
    [[nodiscard]] virtual QString problem() const = 0;

signals:
    void changed();
};

} // namespace reins
