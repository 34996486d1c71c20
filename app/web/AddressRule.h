#pragma once

#include "util/Result.h"

#include <QHostAddress>
#include <QUrl>

namespace reins {

/// False for loopback, private, link-local, multicast, reserved and other special addresses, also where an
/// IPv6 address wraps such an IPv4 one.
bool isPublicAddress(const QHostAddress &address);

/// The host and port, if the address is local as it is written. No name is looked up: that would tell a name
/// server of an address that the user has not approved.
QString plainlyLocalHost(const QUrl &url);

/// The port is always named, since to allow a host without its port is to allow all its ports.
QString hostWithPort(QUrl url);

/// An http or https address without a user name or password. One that has no scheme is taken as https.
Result<QUrl> parseWebAddress(const QString &text);

} // namespace reins
