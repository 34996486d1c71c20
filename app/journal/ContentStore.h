#pragma once

#include "journal/Database.h"

#include <functional>

namespace reins {

/// The bytes of every file version, by their raw SHA-256. ContentWriter adds the large ones.
class ContentStore
{
public:
    ContentStore(Database &database, QString dataFolder);

    /// For up to FileChange::largestContent bytes. Call it in the transaction that refers to them.
    void addSmall(const QByteArray &hash, const QByteArray &bytes);

    /// Nothing if it is not stored.
    std::optional<qint64> size(const QByteArray &hash);
    /// The content, or so much of its start. Empty if it is not stored.
    QByteArray read(const QByteArray &hash, qint64 mostBytes = qint64{16} * 1024 * 1024);
    /// Hands the content over in order, until `take` gives false. True if all of it was sound and taken.
    bool stream(const QByteArray &hash, const std::function<bool(const QByteArray &piece)> &take);

private:
    Database &m_database;
    QString m_folder;
};

} // namespace reins
