#pragma once

#include <QList>

namespace reins {

// What /proc tells of processes. One that ends meanwhile counts as nothing.

/// It stops at about `most`.
QList<int> descendantsOf(int process, qsizetype most);

/// What they really use, in bytes: neither what is merely reserved nor the files that they have mapped.
/// Unless it is `exact`, which is slow, a page that several share counts for each.
qint64 memoryOf(const QList<int> &processes, bool exact);

/// The TCP ports on which they listen. They must be in one network.
QList<quint16> portsServedBy(const QList<int> &processes);

} // namespace reins
