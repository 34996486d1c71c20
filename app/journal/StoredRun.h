#pragma once

#include "journal/Journal.h"

namespace reins {

/// One path of a Files event.
struct StoredChange
{
    qint64 seq = 0;
    QString path;
    FileState state;
};

/// In order of seq.
QList<StoredChange> storedChangesOf(Journal &journal, const QString &run);
/// The workspace just after an event.
Manifest filesAt(const QList<StoredChange> &changes, qint64 seq = std::numeric_limits<qint64>::max());

/// Bytes by their raw SHA-256.
using Blobs = QMap<QByteArray, QByteArray>;

/// A whole run in memory, but for the bytes of its files.
struct StoredRun
{
    /// As of one moment, even while the run is being written.
    static StoredRun read(Journal &journal, const QString &id);
    /// Adds it as a new run, all or nothing. `lastly` is called just before that is final, and may throw.
    void addTo(Journal &journal, const Blobs &blobs, const std::function<void()> &lastly) const;

    [[nodiscard]] QList<Event> decodedEvents() const;

    RunSummary summary;
    /// Both in order of seq.
    QList<StoredEvent> events;
    QList<StoredChange> changes;
};

} // namespace reins
