#pragma once

#include "llm/ChatClient.h"
#include "support/Await.h"
#include "support/ScriptedModel.h"

namespace reins::test {

/// A client that retries without delay, a request that uses every parameter, and a record of what was
/// observed.
struct ChatFixture
{
    /// In these, backticks stand for double quotes.
    static HttpResponse plain(int status, QByteArray body)
    {
        return {.status = status, .chunks = {body.replace('`', '"')}};
    }
    static HttpResponse events(const QByteArrayList &data,
                               HttpResponse::Ending ending = HttpResponse::Ending::Close)
    {
        HttpResponse response{.contentType = "text/event-stream", .ending = ending};
        for (QByteArray event : data)
            response.chunks.append("data: " + event.replace('`', '"') + "\n\n");
        return response;
    }
    static QByteArray piece(const QByteArray &text)
    {
        return "{`choices`:[{`delta`:{`content`:`" + text + "`}}]}";
    }

    ChatResult ask()
    {
        ChatClient client(limits);
        return await(client.complete(endpoint, request, observer, stop.get_token()));
    }

    /// The reply's text, or the error's message.
    QString answer()
    {
        const ChatResult result = ask();
        return result ? result->text : result.error().message;
    }

    ScriptedModel model;
    Endpoint endpoint{.baseUrl = model.baseUrl(), .key = "sk-test-secret"};
    ChatLimits limits{.connect = std::chrono::seconds(60), .backOff = std::chrono::milliseconds(1)};
    ChatRequest request{.purpose = "step",
                        .messages = {Message(role::user, {{.label = "task", .text = "Hello"}})},
                        .model = "tiny",
                        .temperature = 0.5,
                        .maxTokens = 100,
                        .schema = "{}",
                        .stop = {"\nObservation:"}};
    QStringList shown;
    QStringList notices;
    ChatObserver observer{
        .progress = [this](const QString &text, const QString &, const QString &) { shown.append(text); },
        .notice = [this](const QString &notice) { notices.append(notice); }};
    std::stop_source stop;
};

} // namespace reins::test

Q_DECLARE_METATYPE(reins::test::HttpResponse)
