#pragma once

#include "journal/Database.h"
#include "util/FolderLock.h"

#include <QFile>
#include <QSet>

#include <stop_token>

namespace reins {

/// Adds large files to the store, in one new pack. It opens nothing until the first file comes. It blocks,
/// and is for one thread. Failures of the journal throw StorageError.
class ContentWriter
{
public:
    /// While it is held, no content is deleted. Keep it until a snapshot refers to what was added.
    using Pin = std::shared_ptr<const FolderLock>;

    explicit ContentWriter(QString dataFolder);
    ~ContentWriter();
    Q_DISABLE_COPY_MOVE(ContentWriter)

    /// Whether a new file of this size would leave the data folder's disk enough room to go on with.
    bool hasRoomFor(qint64 bytes);

    /// Gives the file's hash. Gives nothing, and keeps nothing of it, if it cannot be read, if the disk runs
    /// short, or after a stop.
    std::optional<QByteArray> add(QIODevice &file, const std::stop_token &stop = {});
    /// Puts all that was added on the disk, and then into the journal.
    [[nodiscard]] Pin commit();

private:
    struct Piece
    {
        QByteArray hash;
        qint64 size = 0;
        qint64 start = 0;
        qint64 length = 0;
    };
    struct Content
    {
        QByteArray hash;
        qint64 size = 0;
        QByteArrayList pieces;
    };

    Database &database();
    std::optional<Content> cutUp(QIODevice &file, const std::stop_token &stop);
    bool addPiece(const QByteArray &hash, QByteArrayView bytes);
    void recordPieces();
    void recordContent(const Content &content);

    QString m_folder;

    Pin m_pin;
    std::optional<Database> m_database;
    qint64 m_packNumber;
    QFile m_pack;
    /// Those in the pack, in order, and their hashes.
    QList<Piece> m_pieces;
    QSet<QByteArray> m_packed;
    QList<Content> m_contents;
};

} // namespace reins
