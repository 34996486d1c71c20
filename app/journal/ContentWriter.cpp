#include "journal/ContentWriter.h"

#include "journal/Pieces.h"
#include "util/Sha256.h"
#include "util/System.h"
#include "util/Tr.h"

#include <QRandomGenerator>

namespace reins {

/// The journal and the agent's own work need room too, but a nearly full disk still takes a small file.
static qint64 reserveBeside(qint64 bytes)
{
    return std::min(bytes, qint64{256} * 1024 * 1024);
}

/// In short transactions, so that other runs can write in between.
static void writeEach(Database &database, qsizetype count, const std::function<void(qsizetype)> &write)
{
    constexpr qsizetype rowsAtOnce = 2000;
    for (qsizetype first = 0; first < count; first += rowsAtOnce) {
        Database::Transaction transaction(database);
        for (qsizetype row = first; row < std::min(count, first + rowsAtOnce); ++row)
            write(row);
        transaction.commit();
    }
}

ContentWriter::ContentWriter(QString dataFolder)
    : m_folder(std::move(dataFolder))
    , m_packNumber(qint64(QRandomGenerator::global()->generate64() >> 1))
{
}

ContentWriter::~ContentWriter()
{
    if (m_pack.isOpen())
        m_pack.remove();
}

Database &ContentWriter::database()
{
    if (!m_database) {
        m_pin = std::make_shared<const FolderLock>(storeFolderOf(m_folder), FolderLock::Mode::Shared);
        m_database.emplace(m_folder + "/journal.sqlite");
        m_database->executeOnce("PRAGMA synchronous = NORMAL");
    }
    return *m_database;
}

bool ContentWriter::hasRoomFor(qint64 bytes)
{
    // One of the very same size is probably the same file, and would take no room.
    return bytes <= freeBytesAt(m_folder) - reserveBeside(bytes)
           || database().value("SELECT 1 FROM contents WHERE size = ?", {bytes}).toBool();
}

std::optional<QByteArray> ContentWriter::add(QIODevice &file, const std::stop_token &stop)
{
    const qsizetype piecesBefore = m_pieces.size();
    const qint64 end = m_pack.pos();
    const std::optional<Content> content = cutUp(file, stop);
    if (content) {
        m_contents.append(*content);
        return content->hash;
    }
    while (m_pieces.size() > piecesBefore)
        m_packed.remove(m_pieces.takeLast().hash);
    if (m_pack.isOpen() && !(m_pack.seek(end) && m_pack.resize(end)))
        throw StorageError(Tr::tr("%1 cannot be written: %2.").arg(m_pack.fileName(), m_pack.errorString()));
    return std::nullopt;
}

std::optional<ContentWriter::Content> ContentWriter::cutUp(QIODevice &file, const std::stop_token &stop)
{
    constexpr qint64 readAtOnce = 16 * longestPiece;
    Content content;
    Sha256 whole;
    const qint64 packedBefore = m_pack.pos();
    QByteArray buffer;
    // A log may grow as fast as it is read.
    for (qint64 left = file.size(); left > 0;) {
        const qsizetype carried = buffer.size();
        buffer.resize(carried + std::min(left, readAtOnce));
        const qint64 read = file.read(std::next(buffer.data(), carried), buffer.size() - carried);
        if (read < 0 || stop.stop_requested()
            || freeBytesAt(m_folder) < reserveBeside(m_pack.pos() - packedBefore))
            return std::nullopt;
        buffer.truncate(carried + read);
        left = read == 0 ? 0 : left - read;

        QByteArrayView rest(buffer);
        while (rest.size() >= (left > 0 ? longestPiece : 1)) {
            const QByteArrayView piece = rest.first(lengthOfNextPiece(rest));
            if (!addPiece(content.pieces.emplace_back(Sha256::of(piece)), piece))
                return std::nullopt;
            whole.add(piece);
            content.size += piece.size();
            rest = rest.sliced(piece.size());
        }
        buffer = rest.toByteArray();
    }
    content.hash = whole.result();
    return content;
}

bool ContentWriter::addPiece(const QByteArray &hash, QByteArrayView bytes)
{
    if (m_packed.contains(hash) || database().value("SELECT 1 FROM pieces WHERE hash = ?", {hash}).toBool())
        return true;
    if (!m_pack.isOpen()) {
        m_pack.setFileName(packPathOf(m_folder, m_packNumber));
        if (!m_pack.open(QIODevice::NewOnly | QIODevice::Unbuffered, QFile::ReadOwner | QFile::WriteOwner))
            return false;
    }
    const QByteArray compressed = compressPiece(bytes);
    m_pieces.append({hash, bytes.size(), m_pack.pos(), compressed.size()});
    m_packed.insert(hash);
    return m_pack.write(compressed) == compressed.size();
}

ContentWriter::Pin ContentWriter::commit()
{
    if (!m_pieces.isEmpty())
        recordPieces();
    for (const Content &content : std::as_const(m_contents))
        recordContent(content);
    return m_pin;
}

void ContentWriter::recordPieces()
{
    // Once the journal lists a piece, nobody stores it again, so its bytes must reach the disk first.
    if (!syncToDisk(m_pack) || !syncFolder(storeFolderOf(m_folder)))
        throw StorageError(
            Tr::tr("%1 cannot be written. Check that the disk has space.").arg(m_pack.fileName()));
    m_pack.close();
    writeEach(database(), m_pieces.size(), [this](qsizetype row) {
        const Piece &piece = m_pieces.at(row);
        database().execute(
            "INSERT OR IGNORE INTO pieces (hash, size, pack, start, length) VALUES (?, ?, ?, ?, ?)",
            {piece.hash, piece.size, m_packNumber, piece.start, piece.length});
    });
}

void ContentWriter::recordContent(const Content &content)
{
    Database &database = this->database();
    if (database.value("SELECT 1 FROM contents WHERE hash = ?", {content.hash}).toBool())
        return;
    database.execute("INSERT INTO contents (size) VALUES (?)", {content.size});
    const QVariant id = database.value("SELECT last_insert_rowid()");
    writeEach(database, content.pieces.size(), [&](qsizetype position) {
        database.execute("INSERT INTO parts SELECT ?, ?, id FROM pieces WHERE hash = ?",
                         {id, qint64{position}, content.pieces.at(position)});
    });
    // Another run may have added the same content meanwhile.
    database.execute("UPDATE OR IGNORE contents SET hash = ? WHERE id = ?", {content.hash, id});
}

} // namespace reins
