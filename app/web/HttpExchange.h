#pragma once

#include "web/Fetch.h"

#include <QDeadlineTimer>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QTimer>

namespace reins {

/// How to reach a host: straight to an address that has been checked, or by name through a proxy.
struct Route
{
    QHostAddress address;
    QNetworkProxy proxy = QNetworkProxy::NoProxy;
};

/// One request and its response, over a connection of its own that ends with this object.
class HttpExchange
{
public:
    HttpExchange(FetchRequest request, const Route &route, QDeadlineTimer deadline);
    ~HttpExchange();
    Q_DISABLE_COPY_MOVE(HttpExchange)

    Task<Result<Fetched>> response(std::stop_token stop);
    /// Until then, another of the host's addresses is worth a try.
    [[nodiscard]] bool reachedServer() const { return m_reached; }

private:
    void readHead();
    void readBody();
    void finish();
    void refuseAsTooLarge();
    void end(const Result<> &outcome);

    FetchRequest m_request;
    QNetworkAccessManager m_manager;
    QNetworkReply *m_reply = nullptr;
    QTimer m_timer;
    Completion<Result<>> m_ended;
    Fetched m_response;
    qint64 m_sizeLimit = 0;
    bool m_reached = false;
};

} // namespace reins
