#pragma once

#include "journal/Journal.h"

namespace reins {

/// One path of a Files event.
struct StoredChange
{
    qint64 seq = 0;
    QString path;
    FileState state;

    [[nodiscard]] bool hasContent() const
    {
        return state.kind == FileState::Kind::File || state.kind == FileState::Kind::Link;
    }
};

/// Bytes by their raw SHA-256.
using Blobs = QMap<QByteArray, QByteArray>;

/// A whole run in memory, but for the bytes of its files.
struct StoredRun
{
    /// As of one moment, even while the run is being written.
    static StoredRun read(Journal &journal, const QString &id);
    /// Adds it as a new run, all or nothing.
    void addTo(Journal &journal, const Blobs &blobs) const;

    [[nodiscard]] QList<Event> decodedEvents() const;
    /// The messages of each request, by its seq. A message that several share is read once.
    [[nodiscard]] QHash<qint64, QList<Message>> messages() const;
    /// The workspace just after an event.
    [[nodiscard]] Manifest filesAt(qint64 seq = std::numeric_limits<qint64>::max()) const;

    RunSummary summary;
    /// Both in order of seq.
    QList<StoredEvent> events;
    QList<StoredChange> changes;
};

} // namespace reins
