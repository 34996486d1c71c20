#include "journal/ContentStore.h"

#include "journal/Pieces.h"
#include "util/Sha256.h"

#include <QFile>

namespace reins {

ContentStore::ContentStore(Database &database, QString dataFolder)
    : m_database(database)
    , m_folder(std::move(dataFolder))
{
}

void ContentStore::addSmall(const QByteArray &hash, const QByteArray &bytes)
{
    m_database.execute("INSERT OR IGNORE INTO pieces (hash, size, data) VALUES (?, ?, ?)",
                       {hash, qint64{bytes.size()}, compressPiece(bytes)});
}

std::optional<qint64> ContentStore::size(const QByteArray &hash)
{
    const QVariant size = m_database.value(
        "SELECT size FROM pieces WHERE hash = ? UNION ALL SELECT size FROM contents WHERE hash = ?",
        {hash, hash});
    return size.isNull() ? std::nullopt : std::optional(size.toLongLong());
}

QByteArray ContentStore::read(const QByteArray &hash, qint64 mostBytes)
{
    QByteArray bytes;
    stream(hash, [&](const QByteArray &piece) { return bytes.append(piece).size() < mostBytes; });
    bytes.truncate(mostBytes);
    return bytes;
}

bool ContentStore::stream(const QByteArray &hash, const std::function<bool(const QByteArray &)> &take)
{
    const QVariant content = m_database.value("SELECT id FROM contents WHERE hash = ?", {hash});
    Database::Rows rows =
        content.isNull()
            ? m_database.query("SELECT pack, start, length, data FROM pieces WHERE hash = ?", {hash})
            : m_database.query("SELECT pack, start, length, data FROM parts JOIN pieces ON id = piece "
                               "WHERE content = ? ORDER BY position",
                               {content});
    Sha256 whole;
    QFile pack;
    while (rows.next()) {
        QByteArray compressed = rows[3].toByteArray();
        if (!rows[0].isNull()) {
            if (const QString path = packPathOf(m_folder, rows[0].toLongLong()); path != pack.fileName()) {
                pack.close();
                pack.setFileName(path);
            }
            if ((!pack.isOpen() && !pack.open(QIODevice::ReadOnly)) || !pack.seek(rows[1].toLongLong()))
                return false;
            compressed = pack.read(rows[2].toLongLong());
        }
        const QByteArray piece = decompressPiece(compressed);
        whole.add(piece);
        if (!take(piece))
            return false;
    }
    return whole.result() == hash;
}

} // namespace reins
