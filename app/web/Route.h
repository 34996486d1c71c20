#pragma once

#include "web/Fetch.h"

#include <QDeadlineTimer>
#include <QNetworkProxy>

namespace reins {

/// How to reach a host: straight to an address that has been checked, or by name through a proxy.
struct Route
{
    QHostAddress address;
    QNetworkProxy proxy = QNetworkProxy::NoProxy;
};

/// Sends the request by the first route that reaches its server, over a connection of its own.
Task<Result<Fetched>> fetchByRoutes(FetchRequest request, QList<Route> routes, QDeadlineTimer deadline,
                                    std::stop_token stop);

} // namespace reins
