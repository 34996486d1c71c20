#pragma once

#include "support/EngineRig.h"

namespace reins::test {

inline HttpResponse htmlResponse(const QByteArray &body, const QByteArray &type = "text/html")
{
    return {.contentType = type, .chunks = {body}};
}

/// Qt repeats a GET whose answer has no length and has already ended when Qt first looks, which loopback can
/// do.
inline HttpResponse withLength(HttpResponse response)
{
    if (response.ending == HttpResponse::Ending::Close && response.chunks.size() <= 1)
        response.headers.append({"Content-Length", QByteArray::number(response.chunks.value(0).size())});
    return response;
}

/// An engine with a loopback site that the user has allowed. `reader` answers the calls that commands make.
class WebBench : public EngineRig
{
public:
    explicit WebBench(HttpServer::Handler pages)
        : site([pages = std::move(pages)](const HttpRequest &request) { return withLength(pages(request)); })
    {
        options.approval.allowHosts = {QUrl(site.url()).authority()};
    }

    /// Has the model propose one command and then finish.
    void script(const QString &command, const QJsonObject &args)
    {
        model.propose(command, args);
        model.setFallback([this](const HttpRequest &request) {
            if (request.headers.value("x-reins-purpose") == "step")
                return streamOf(proposalText("task_complete", {{"reason", "Done"}}));
            return reader(request);
        });
    }

    /// Runs one command, and gives the data of its Result event.
    QJsonObject perform(const QString &command, const QJsonObject &args)
    {
        script(command, args);
        const QJsonObject ending = runToEnd();
        const QList<Event> results = events(EventType::Result);
        return results.isEmpty() ? QJsonObject{{"output", ending["reason"]}} : results.first().data;
    }

    [[nodiscard]] QList<HttpRequest> calls(const QByteArray &purpose) const
    {
        QList<HttpRequest> requests = model.requests();
        requests.removeIf(
            [&](const HttpRequest &request) { return request.headers.value("x-reins-purpose") != purpose; });
        return requests;
    }

    HttpServer site;
    HttpServer::Handler reader = [](const HttpRequest &) { return streamOf("It is 16 m."); };
};

} // namespace reins::test
