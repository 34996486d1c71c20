#include "recorder/LoopbackServer.h"

#include <microhttpd.h>
#include <netinet/in.h>
#include <poll.h>

namespace reins {

namespace {

struct Transfer
{
    IncomingRequest request;
    std::shared_ptr<ReplyPipe> pipe = std::make_shared<ReplyPipe>();
    int socket = -1;

    [[nodiscard]] bool clientHasGone() const
    {
        pollfd watched{socket, POLLRDHUP, 0};
        return poll(&watched, 1, 0) > 0;
    }
};

void *beginTransfer(void * /*unused*/, const char *target, MHD_Connection *connection)
{
    return new Transfer{
        .request = {.target = target},
        .socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd};
}

void endTransfer(void * /*unused*/, MHD_Connection * /*connection*/, void **context,
                 MHD_RequestTerminationCode code)
{
    const std::unique_ptr<Transfer> transfer(static_cast<Transfer *>(std::exchange(*context, nullptr)));
    if (transfer && code != MHD_REQUEST_TERMINATED_COMPLETED_OK)
        transfer->pipe->abandoned.request_stop();
}

MHD_Result collectHeader(void *headers, MHD_ValueKind /*kind*/, const char *name, const char *value)
{
    static_cast<HttpHeaders *>(headers)->emplaceBack(name, value);
    return MHD_YES;
}

ssize_t readFromPipe(void *context, uint64_t /*position*/, char *buffer, size_t room)
{
    for (const auto *transfer = static_cast<const Transfer *>(context);;) {
        const auto [bytes, state] = transfer->pipe->take(qsizetype(room));
        if (!bytes.isEmpty())
            return std::ranges::copy(bytes, buffer).out - buffer;
        if (state == ReplyPipe::State::Whole)
            return MHD_CONTENT_READER_END_OF_STREAM;
        if (state == ReplyPipe::State::BrokenOff || transfer->clientHasGone())
            return MHD_CONTENT_READER_END_WITH_ERROR;
    }
}

MHD_Result respond(MHD_Connection *connection, Transfer &transfer)
{
    constexpr size_t blockSize = size_t{64} * 1024;
    std::optional<ReplyPipe::Head> head;
    for (head = transfer.pipe->takeHead(); !head; head = transfer.pipe->takeHead()) {
        if (transfer.clientHasGone())
            return MHD_NO;
    }
    const QByteArray length = IncomingRequest{.headers = head->headers}.header("Content-Length");
    MHD_Response *response =
        MHD_create_response_from_callback(length.isEmpty() ? MHD_SIZE_UNKNOWN : length.toULongLong(),
                                          blockSize, readFromPipe, &transfer, nullptr);
    for (const auto &[name, values] : std::as_const(head->headers)) {
        // Qt joins several cookies with line ends.
        for (const QByteArray &value :
             name.toLower() == "content-length" ? QByteArrayList() : values.split('\n'))
            MHD_add_response_header(response, name.constData(), value.constData());
    }
    const MHD_Result queued = MHD_queue_response(connection, unsigned(head->status), response);
    MHD_destroy_response(response);
    return queued;
}

/// It is called for the head, for each piece of the body, and once more.
MHD_Result advanceTransfer(void *handlers, MHD_Connection *connection, const char * /*path*/,
                           const char *method, const char * /*version*/, const char *piece, size_t *size,
                           void **context)
{
    const auto &[admits, serve] = *static_cast<const LoopbackServer::Handlers *>(handlers);
    Transfer &transfer = *static_cast<Transfer *>(*context);
    IncomingRequest &request = transfer.request;
    if (request.method.isEmpty()) {
        request.method = method;
        MHD_get_connection_values(connection, MHD_HEADER_KIND, collectHeader, &request.headers);
        if (admits(request))
            return MHD_YES;
        transfer.pipe->begin({MHD_HTTP_FORBIDDEN, {}});
        transfer.pipe->end(ReplyPipe::State::Whole);
    } else if (*size > 0) {
        request.body.append(piece, qsizetype(std::exchange(*size, 0)));
        request.isTooLarge = request.isTooLarge
                             || request.body.size() > qsizetype{LoopbackServer::largestBodyMiB} * 1024 * 1024;
        if (request.isTooLarge)
            request.body.clear();
        return MHD_YES;
    } else {
        serve(request, transfer.pipe);
    }
    return respond(connection, transfer);
}

} // namespace

QByteArray IncomingRequest::header(QByteArrayView name) const
{
    const auto found = std::ranges::find_if(
        headers, [name](const auto &header) { return header.first.compare(name, Qt::CaseInsensitive) == 0; });
    return found == headers.end() ? QByteArray() : found->second;
}

LoopbackServer::LoopbackServer(Handlers handlers)
    : m_handlers(std::move(handlers))
{
    const sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    m_daemon = MHD_start_daemon(unsigned{MHD_USE_THREAD_PER_CONNECTION}
                                    | unsigned{MHD_USE_POLL_INTERNAL_THREAD} | unsigned{MHD_USE_ITC},
                                0, nullptr, nullptr, advanceTransfer, &m_handlers, MHD_OPTION_SOCK_ADDR,
                                &address, MHD_OPTION_URI_LOG_CALLBACK, beginTransfer, nullptr,
                                MHD_OPTION_NOTIFY_COMPLETED, endTransfer, nullptr,
                                MHD_OPTION_CONNECTION_MEMORY_LIMIT, size_t{256} * 1024, MHD_OPTION_END);
}

LoopbackServer::~LoopbackServer()
{
    if (m_daemon)
        MHD_stop_daemon(m_daemon);
}

quint16 LoopbackServer::port() const
{
    return m_daemon ? MHD_get_daemon_info(m_daemon, MHD_DAEMON_INFO_BIND_PORT)->port : 0;
}

} // namespace reins
