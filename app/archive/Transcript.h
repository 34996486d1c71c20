#pragma once

#include "journal/StoredRun.h"
#include "projection/RunProjection.h"

namespace reins {

struct TranscriptCall
{
    EffectKey effect;
    QString purpose;
    QString model;
    /// The events with the request as it was sent and, if the user edited it, as it was proposed, or else 0.
    qint64 sentSeq = 0;
    qint64 proposedSeq = 0;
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

/// A run's projection, with the file versions that its events only point to. Its prompts stay in the journal.
struct Transcript
{
    static Transcript read(Journal &journal, const QString &run);
    static Transcript of(const StoredRun &run);

    RunSummary summary;
    QList<StoredChange> changes;
    /// Its workspace and, for a fork, those of its ancestors, at whose paths its code sees it. The longest is
    /// first.
    QStringList folders;
    /// How many rewinds the agent is told of at each step.
    QHash<int, qsizetype> rewinds;
    /// Those in which something happened.
    QList<TranscriptStep> steps;
    Spending spent;
};

} // namespace reins
