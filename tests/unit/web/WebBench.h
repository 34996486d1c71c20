#pragma once

#include "support/EngineRig.h"

namespace reins::test {

inline HttpResponse htmlResponse(const QByteArray &body, const QByteArray &type = "text/html")
{
    return {.contentType = type, .chunks = {body}};
}

/// An engine with a loopback site that the user has allowed. `reader` answers the calls that commands make.
class WebBench : public EngineRig
{
public:
    explicit WebBench(HttpServer::Handler pages)
        : site(std::move(pages))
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
        return results.isEmpty() ? QJsonObject{{"output", ending["reason"]}} : results.first().toJson();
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
