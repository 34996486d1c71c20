#include "journal/Upgrade.h"

#include "journal/ContentWriter.h"
#include "journal/Journal.h"
#include "journal/Sweep.h"
#include "util/Folders.h"
#include "util/Tr.h"

#include <QBuffer>
#include <QDir>

namespace reins {

/// Format 2 had one set of packages for all workspaces. Those that installed into it keep it.
static void linkSharedPackages(Journal &journal)
{
    Database::Rows rows = journal.database().query(
        "SELECT DISTINCT workspace FROM runs WHERE EXISTS (SELECT 1 FROM events WHERE run = runs.id "
        "AND type = 'result' AND json_extract(data, '$.name') = 'install_python_package')");
    while (rows.next()) {
        const QFileInfo link(packageFolderOf(journal.folder(), rows[0].toString()));
        if (!link.isSymLink() && !(QDir().mkpath(link.path()) && QFile::link("..", link.filePath())))
            throw StorageError(
                Tr::tr("%1 cannot be made. Check that the disk has space.").arg(link.filePath()));
    }
}

/// The last ones go first, since the database shrinks from its end. Gives how many bytes they had.
static qint64 moveSomeBlobs(Journal &journal)
{
    constexpr qint64 bytesAtOnce = qint64{2} * 1024 * 1024;
    Database &database = journal.database();
    QList<std::pair<QByteArray, QByteArray>> blobs;
    QVariant firstMoved;
    qint64 moved = 0;
    for (Database::Rows rows =
             database.query("SELECT rowid, hash, content FROM blobs ORDER BY rowid DESC LIMIT 1000");
         moved < bytesAtOnce && rows.next();) {
        firstMoved = rows[0];
        moved += blobs.emplace_back(rows[1].toByteArray(), rows[2].toByteArray()).second.size();
    }

    ContentWriter writer(journal.folder());
    for (auto &[hash, bytes] : blobs) {
        QBuffer file(&bytes);
        if (bytes.size() > FileChange::largestContent
            && !(file.open(QIODevice::ReadOnly) && writer.add(file))) {
            throw StorageError(
                Tr::tr("The upgrade of %1 has stopped, because the disk is full. Nothing is lost. "
                       "Free some disk space and try again.")
                    .arg(journal.folder()));
        }
    }
    const ContentWriter::Pin pin = writer.commit();
    Database::Transaction transaction(database);
    for (const auto &[hash, bytes] : std::as_const(blobs)) {
        if (bytes.size() <= FileChange::largestContent)
            journal.contents().addSmall(hash, bytes);
    }
    database.execute("DELETE FROM blobs WHERE rowid >= ?", {firstMoved});
    transaction.commit();
    return moved;
}

void finishUpgrade(Journal &journal, const UpgradeProgress &progress)
{
    Database &database = journal.database();
    if (database.value("SELECT 1 FROM sqlite_master WHERE name = 'blobs'").isNull())
        return;
    const auto report = [&progress, isNew = journal.runs().isEmpty()](qint64 percent) {
        if (progress && !isNew)
            progress(int(percent));
    };
    report(0);
    linkSharedPackages(journal);
    // Zeroing the pages that are about to be cut off would take as much room again.
    const QString secureDelete = database.value("PRAGMA secure_delete").toString();
    database.executeOnce("PRAGMA secure_delete = FAST");
    const qint64 total = database.value("SELECT sum(length(content)) FROM blobs").toLongLong();
    for (qint64 moved = 0; !database.value("SELECT 1 FROM blobs").isNull();) {
        moved += moveSomeBlobs(journal);
        releaseFreePages(database);
        report(moved * 99 / std::max<qint64>(total, 1));
    }
    database.executeOnce("PRAGMA secure_delete = " + secureDelete);
    database.executeOnce("DROP TABLE blobs");
    report(100);
}

} // namespace reins
