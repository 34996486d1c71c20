#pragma once

#include "ui/approvals/HoldCard.h"

namespace reins {

/// Several held commands, listed in full to be approved together. The list is fixed when the card is made,
/// so a command that is held later is never approved unseen.
class BatchCard : public HoldCard
{
    Q_OBJECT

public:
    explicit BatchCard(const QList<Hold> &holds);

    /// False for what needs a look of its own: the external class, and a command with a warning.
    static bool covers(const Hold &hold);
    [[nodiscard]] const QList<qint64> &holdIds() const { return m_ids; }

    void confirm() override;
    void edit() override { emit dismissed(); }

signals:
    void dismissed();

private:
    QList<qint64> m_ids;
};

/// Such as "3 · read_file" for a graph's node, or else the command's name.
QString heldCommandLabel(const Hold &hold);

} // namespace reins
