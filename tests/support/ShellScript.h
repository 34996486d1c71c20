#pragma once

#include "llm/Protocol.h"
#include "support/HttpServer.h"
#include "util/Json.h"

namespace reins::test {

/// A model for any agent that has a shell, in any API. It has the agent run one command, which `commandFor`
/// chooses by the request's bytes, and then finish.
inline HttpServer::Handler shellScript(const std::function<QByteArray(const QByteArray &body)> &commandFor)
{
    return [commandFor](const HttpRequest &request) {
        const auto protocol = std::ranges::find_if(protocols(), [&](const Protocol &one) {
            return QString::fromUtf8(request.target).contains(one.path);
        });
        if (protocol == protocols().end())
            return HttpResponse{.status = 404};
        const ChatRequest asked = protocol->readRequest(request.body).value_or(ChatRequest());
        const auto offers = [&asked](const QString &name) {
            return std::ranges::find(asked.tools, name, &Tool::name) != asked.tools.end();
        };
        const auto results = std::ranges::count(asked.messages, QString(role::tool), &Message::role);
        const auto callOf = [results](const QString &tool, const QString &argument,
                                      const QByteArray &command) {
            return ToolCall{
                QString("call_%1").arg(results), tool,
                QString::fromUtf8(toJsonText(QJsonObject{{argument, QString::fromUtf8(command)}}))};
        };
        ChatReply reply{.text = "All tidy.", .usage = {.promptTokens = 1000, .completionTokens = 100}};
        if (offers("bash"))
            reply.calls = {callOf("bash", "command",
                                  results == 0 ? commandFor(request.body)
                                               : "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT")};
        else if (request.body.contains("exec_command") && results == 0)
            reply.calls = {callOf("exec_command", "cmd", commandFor(request.body))};
        else if (offers("shell") && results == 0)
            reply.calls = {callOf("shell", "command", commandFor(request.body))};
        if (!reply.calls.isEmpty())
            reply.text = "I will tidy up.";
        return HttpResponse{.contentType = isStreamed(asked) ? "text/event-stream" : "application/json",
                            .chunks = {protocol->writeReply(reply, asked)},
                            .delayMs = request.body.contains("slow") ? 400 : 0};
    };
}

} // namespace reins::test
