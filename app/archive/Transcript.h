#pragma once

#include "journal/StoredRun.h"
#include "projection/RunProjection.h"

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

struct FileVersions
{
    FileState before;
    FileState after;
};

/// The calls and commands of one branch stand together, whatever order the branches ran in.
struct TranscriptStep : StepRow
{
    /// Its commands with their first words, or else why the model was called.
    [[nodiscard]] QString headline() const;

    QList<TranscriptCall> calls;
    /// What the agent changed.
    QMap<QString, FileVersions> files;
};

/// A run's projection, with the prompts and file versions that its events only point to.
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

} // namespace reins
