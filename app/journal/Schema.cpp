#include "journal/Schema.h"

#include "journal/Database.h"
#include "util/Tr.h"

#include <QFile>

namespace reins {

/// resources/journal/N.sql takes format N - 1 to N, but the first makes the tables. A released file never
/// changes: add another.
constexpr int firstFormat = 2;
constexpr int journalFormat = 3;

static QStringList statementsOfFormat(int format)
{
    QFile file(QString(":/journal/%1.sql").arg(format));
    if (!file.open(QIODevice::ReadOnly))
        qFatal("This build lacks the journal's format %d.", format);
    return QString::fromUtf8(file.readAll()).split(";\n", Qt::SkipEmptyParts);
}

static int storedFormat(Database &database)
{
    const int format = database.value("PRAGMA user_version").toInt();
    if (format > journalFormat) {
        throw StorageError(Tr::tr("The journal was written by a newer Reins (format %1; this one reads up to "
                                  "%2). Upgrade Reins, or choose another data folder.")
                               .arg(format)
                               .arg(journalFormat));
    }
    if (format != 0 && format < firstFormat) {
        throw StorageError(
            Tr::tr("The journal has format %1, which no release of Reins wrote. Choose another data folder.")
                .arg(format));
    }
    return format;
}

void prepareSchema(Database &database)
{
    if (storedFormat(database) == journalFormat)
        return;

    // The vacuum mode can only be chosen while the file is empty.
    database.executeOnce("PRAGMA auto_vacuum = INCREMENTAL");
    database.executeOnce("PRAGMA journal_mode = WAL");
    Database::Transaction transaction(database);
    for (int format = std::max(firstFormat, storedFormat(database) + 1); format <= journalFormat; ++format) {
        for (const QString &statement : statementsOfFormat(format))
            database.executeOnce(statement);
    }
    database.executeOnce("PRAGMA user_version = " + QString::number(journalFormat));
    transaction.commit();
}

} // namespace reins
