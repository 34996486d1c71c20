#pragma once

#include "events/Event.h"

#include <QSet>
#include <QStringList>

namespace reins {

/// Tells the addresses that a run was shown from those that its model made up.
class LinkTracker
{
public:
    void see(const Event &event);

    /// From the user or the web: these count, whoever wrote them first.
    void witness(const QStringList &links);
    /// Written by the model. Reading such an address back from a file proves nothing.
    void claim(const QStringList &links);
    /// From a file or from code.
    void read(const QStringList &links);

    [[nodiscard]] QStringList unseen(const QString &text) const;

private:
    QSet<QString> m_seen;
    QSet<QString> m_claimed;
};

} // namespace reins
