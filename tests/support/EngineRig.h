#pragma once

#include "engine/Engine.h"
#include "support/ScriptedModel.h"

#include <QTemporaryDir>

namespace reins::test {

/// An empty one if the hold has another subject, so that a comparison fails and nothing crashes.
template <typename Subject>
Subject subjectOfHold(const Hold &hold)
{
    return hold.as<Subject>() ? *hold.as<Subject>() : Subject();
}

inline HeldCommand commandIn(const Hold &hold)
{
    return subjectOfHold<HeldCommand>(hold);
}

inline Consultation questionIn(const Hold &hold)
{
    return subjectOfHold<Consultation>(hold);
}

inline ChatRequest requestIn(const Hold &hold)
{
    return subjectOfHold<HeldRequest>(hold).exchange.original;
}

inline ChatReply replyIn(const Hold &hold)
{
    const Exchange exchange = subjectOfHold<HeldReply>(hold).exchange;
    return exchange.reply() ? *exchange.reply() : ChatReply();
}

/// The real engine on a temporary profile, with a scripted model and one run to follow.
class EngineRig : public QObject
{
public:
    EngineRig();

    /// Starts a run with `options`. Gives the failure, or nothing.
    QString start();
    QString resume();
    /// Closes the engine and opens it again, as a restart of the program does.
    void restart();

    /// The data of the next End event.
    QJsonObject end();
    /// Starts or resumes, and gives the data of the End event, or the failure as its reason.
    QJsonObject runToEnd();
    /// The next thing to be held.
    Hold nextHold();
    void decide(const Hold &hold, const Decision &decision = {});

    /// Where a replay of the run leaves its recording, with the diff. Empty if it does not.
    QString replayDifference();

    /// The stored events of one type.
    QList<Event> events(EventType type);
    /// The text of every note, a line each.
    QString notes();
    [[nodiscard]] QString prompt(qsizetype request) const
    {
        return promptOf(model.requests().value(request));
    }
    [[nodiscard]] QString file(const QString &name) const { return options.workspace + '/' + name; }
    [[nodiscard]] QString dataFolder() const { return folder.filePath("data"); }

    QTemporaryDir folder;
    ScriptedModel model;
    /// A named agent with one goal, whose commands are all approved.
    RunOptions options;
    Secrets secrets;
    QString run;
    std::unique_ptr<Engine> engine;

private:
    QList<Hold> m_holds;
    QList<QJsonObject> m_ends;
};

} // namespace reins::test
