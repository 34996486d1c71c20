#pragma once

#include "agent/RunStatus.h"
#include "chat/Chat.h"
#include "events/Event.h"
#include "events/FileState.h"
#include "journal/ContentStore.h"
#include "journal/Database.h"
#include "journal/StoredEvent.h"
#include "journal/StoredRequest.h"
#include "journal/Upgrade.h"

#include <QLockFile>

namespace reins {

/// A path that an agent changed.
struct ChangedPath
{
    QString path;
    FileState before;
    FileState now;
    /// The user has changed it too, after the agent first did.
    bool userChangedSince = false;
};

/// Every run of a data folder. Several processes may share it; RunWriter adds to it. Failures throw
/// StorageError.
class Journal
{
public:
    /// Makes the folder and the database if they are missing, private to their user. Upgrades older ones.
    explicit Journal(const QString &dataFolder, const UpgradeProgress &progress = {});

    /// Newest first.
    QList<RunSummary> runs(const QString &idPrefix = {});
    /// Events after the given one, of the given types or else of all. A negative limit is none.
    QList<Event> events(const QString &run, qint64 afterSeq = 0, const QList<EventType> &types = {},
                        qint64 limit = -1);
    /// The same as they are stored, but without their details.
    QList<StoredEvent> storedEvents(const QString &run, qint64 afterSeq = 0,
                                    const QList<EventType> &types = {}, qint64 limit = -1);
    qint64 lastSeq(const QString &run);
    ChatRequest request(const QString &run, qint64 seq);
    /// The exact bytes of a recorded program's request. Empty for any other.
    QByteArray recordedBody(const QString &run, qint64 seq);
    /// The same as request(), for one of many whose messages are read with the reader.
    ChatRequest request(const QString &run, qint64 seq, MessageReader &messages);
    /// What is stored beside an event, and too large to be passed around with it.
    QJsonObject detailOf(const QString &run, qint64 seq);
    /// A data: address, or nothing if the run has no such picture.
    QString pictureUrl(const QString &run, const QString &id);
    /// The journal must outlive it.
    MessageReader messagesOf(const QString &run);
    QString sourceText(const QString &run, qint64 seq);

    /// The workspace as of the run's last snapshot.
    Manifest manifest(const QString &run);
    /// Sorted by path.
    QList<ChangedPath> changedByAgent(const QString &run, int firstStep);
    /// Whether any run's agent left a file or link with this SHA-256.
    bool anyAgentWrote(const QByteArray &hash);
    /// A file as of the run's last snapshot; empty if there was none.
    QByteArray lastContent(const QString &run, const QString &path);
    /// A file as the Files event that lists it left it.
    QByteArray contentAt(const QString &run, qint64 seq, const QString &path);

    /// Gives null when the named thing is locked already. A dead process's lock counts for nothing.
    [[nodiscard]] std::unique_ptr<QLockFile> tryLock(const QString &name) const;

    [[nodiscard]] const QString &folder() const { return m_folder; }
    Database &database() { return m_database; }
    ContentStore &contents() { return m_contents; }
    /// The number that stands for a run in the other tables.
    qint64 rowOf(const QString &run);

private:
    QJsonObject detail(qint64 row, qint64 seq);

    QString m_folder;
    Database m_database;
    ContentStore m_contents{m_database, m_folder};
};

} // namespace reins
