#pragma once

#include "chat/Dialect.h"
#include "util/Tr.h"

#include <QComboBox>

namespace reins {

/// Chooses how much a model reasons.
class EffortBox : public QComboBox
{
public:
    /// `unset` is the text for making no choice.
    explicit EffortBox(const QString &unset)
    {
        addItems({unset, Tr::tr("None"), Tr::tr("Low"), Tr::tr("Medium"), Tr::tr("High")});
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        setToolTip(Tr::tr("More reasoning helps with hard tasks, and takes more time and tokens"));
    }

    void setEffort(std::optional<Effort> effort)
    {
        setCurrentIndex(effort ? std::to_underlying(*effort) + 1 : 0);
    }
    [[nodiscard]] std::optional<Effort> effort() const
    {
        return currentIndex() > 0 ? std::optional(static_cast<Effort>(currentIndex() - 1)) : std::nullopt;
    }
};

} // namespace reins
