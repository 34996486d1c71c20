#pragma once

#include <QTcpSocket>

namespace reins {

/// Passes bytes both ways between two connected sockets, no faster than each is read, until either closes.
/// Then `first` is deleted, and must own `second`.
void relay(QTcpSocket *first, QTcpSocket *second);

} // namespace reins
