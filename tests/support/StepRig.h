#pragma once

#include "support/EngineRig.h"
#include "support/Says.h"

namespace reins::test {

/// Runs one command at a time through the real engine. The run pauses at its step limit after each.
class StepRig : public EngineRig
{
public:
    /// Scripts the next step: the command, and the model's replies to calls made inside it.
    void plan(const QString &command, const QJsonObject &args, const QList<HttpResponse> &replies = {})
    {
        options.maxSteps = ++m_steps;
        model.propose(command, args);
        for (const HttpResponse &reply : replies)
            model.respond(reply);
    }

    /// Gives the command's output.
    QString call(const QString &command, const QJsonObject &args, const QList<HttpResponse> &replies = {})
    {
        plan(command, args, replies);
        const QJsonObject ended = runToEnd();
        return ended["cause"] == "step_limit" ? output() : "The run ended: " + ended["reason"].toString();
    }

    /// The data of the last Result event.
    QJsonObject result()
    {
        const QList<Event> results = events(EventType::Result);
        return results.isEmpty() ? QJsonObject() : results.last().toJson();
    }
    QString output() { return result().value("output").toString(); }
    bool succeeded() { return result().value("ok").toBool(); }
    [[nodiscard]] HttpRequest lastRequest() const { return model.requests().last(); }

private:
    int m_steps = 0;
};

} // namespace reins::test
