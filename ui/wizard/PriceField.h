#pragma once

#include "chat/Model.h"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QLabel;

namespace reins {

/// A model's price as the model table has it, which the user may override.
class PriceField : public QWidget
{
    Q_OBJECT

public:
    explicit PriceField(QWidget *parent = nullptr);

    void setListedPrice(const std::optional<Price> &price);
    void setOwnPrice(const std::optional<Price> &price);
    [[nodiscard]] std::optional<Price> ownPrice() const { return m_own; }
    /// The one that a run would use.
    [[nodiscard]] std::optional<Price> price() const { return m_own ? m_own : m_listed; }

signals:
    void changed();

private:
    void readOwnPrice();
    void refresh();

    QLabel *m_text;
    QCheckBox *m_override;
    QDoubleSpinBox *m_input;
    QDoubleSpinBox *m_output;
    std::optional<Price> m_listed;
    std::optional<Price> m_own;
};

} // namespace reins
