#pragma once

#include "events/Spending.h"
#include "journal/StoredRun.h"

namespace reins {

struct TranscriptCall
{
    EffectKey effect;
    QString purpose;
    QString model;
    /// As they were sent.
    QList<Message> messages;
    /// Empty unless the user edited them.
    QList<Message> proposed;
    QString reply;
};

struct TranscriptCommand
{
    EffectKey effect;
    QString name;
    /// As the user left them.
    QJsonObject args;
    /// "ok", "failed" or "rejected"; empty while there is no result.
    QString outcome;
    QString output;
};

struct FileVersions
{
    FileState before;
    FileState after;
};

struct TranscriptStep
{
    /// Its commands with their first words, or else why the model was called.
    [[nodiscard]] QString headline() const;

    int number = 0;
    qint64 lastSeq = 0;
    /// What the user said or answered.
    QStringList said;
    /// Those of one branch stand together, whatever order the branches ran in.
    QList<TranscriptCall> calls;
    QList<TranscriptCommand> commands;
    /// What the agent changed.
    QMap<QString, FileVersions> files;
    Spending spent;
};

/// A run by its steps, whatever its strategy.
struct Transcript
{
    Transcript() = default;
    explicit Transcript(StoredRun stored);

    StoredRun run;
    /// The run's, in the same order.
    QList<Event> events;
    /// Those in which something happened.
    QList<TranscriptStep> steps;
    Spending spent;
};

/// The reply's text, and a line for each call of a tool.
QString replyTextOf(const ChatReply &reply);
/// Each message under a line with its role.
QString promptTextOf(const QList<Message> &messages);
/// The one that tells a call from others of its command.
QString chiefArgumentOf(const QJsonObject &args);
/// A line for each argument, or several for one that has them.
QString argumentsTextOf(const QJsonObject &args);

} // namespace reins
