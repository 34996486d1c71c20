#include "journal/Database.h"

#include "util/System.h"
#include "util/Tr.h"

#include <QFile>

#include <sqlite3.h>

namespace reins {

static int bindValue(sqlite3_stmt *statement, int place, const QVariant &value)
{
    if (value.typeId() == QMetaType::Int || value.typeId() == QMetaType::LongLong)
        return sqlite3_bind_int64(statement, place, value.toLongLong());
    const bool isText = value.typeId() == QMetaType::QString;
    Q_ASSERT(isText || value.typeId() == QMetaType::QByteArray || !value.isValid());
    const QByteArray bytes = value.toByteArray();
    if (bytes.isNull())
        return sqlite3_bind_null(statement, place);
    return isText ? sqlite3_bind_text64(statement, place, bytes.constData(), bytes.size(), SQLITE_TRANSIENT,
                                        SQLITE_UTF8)
                  : sqlite3_bind_blob64(statement, place, bytes.constData(), bytes.size(), SQLITE_TRANSIENT);
}

/// SQLite keeps its locks in other files, so opening and closing this one lets go of none.
static QString logOf(const QString &database)
{
    return database + "-wal";
}

Database::Rows::Rows(const Database &database, sqlite3_stmt *statement)
    : m_database(database)
    , m_turn(database.m_mutex)
    , m_statement(statement)
{
}

Database::Rows::~Rows()
{
    sqlite3_reset(m_statement);
}

bool Database::Rows::next()
{
    m_isDone = m_isDone || m_database.checked(sqlite3_step(m_statement)) == SQLITE_DONE;
    return !m_isDone;
}

QVariant Database::Rows::operator[](int column) const
{
    switch (sqlite3_column_type(m_statement, column)) {
    case SQLITE_INTEGER:
        return sqlite3_column_int64(m_statement, column);
    case SQLITE_FLOAT:
        return sqlite3_column_double(m_statement, column);
    case SQLITE_TEXT: {
        const auto *text = reinterpret_cast<const char *>(sqlite3_column_text(m_statement, column));
        return QString::fromUtf8(text, sqlite3_column_bytes(m_statement, column));
    }
    case SQLITE_BLOB: {
        const auto *bytes = static_cast<const char *>(sqlite3_column_blob(m_statement, column));
        return QByteArray(bytes, sqlite3_column_bytes(m_statement, column));
    }
    default:
        return {};
    }
}

Database::Transaction::Transaction(Database &database)
    : m_database(database)
    , m_turn(database.m_mutex)
{
    m_database.execute("BEGIN IMMEDIATE");
}

Database::Transaction::~Transaction()
{
    // It fails only if SQLite has rolled back already.
    if (m_open)
        sqlite3_exec(m_database.m_connection.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Database::Transaction::commit()
{
    m_database.execute("COMMIT");
    m_open = false;
}

void Database::Closer::operator()(sqlite3 *connection) const
{
    sqlite3_close(connection);
}

void Database::Closer::operator()(sqlite3_stmt *statement) const
{
    sqlite3_finalize(statement);
}

Database::Database(const QString &path)
    : m_path(path)
{
    constexpr int longestWaitMs = 30'000;
    sqlite3 *connection = nullptr;
    const int opened =
        sqlite3_open_v2(QFile::encodeName(path).constData(), &connection,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    m_connection.reset(connection);
    checked(opened);
    sqlite3_busy_timeout(connection, longestWaitMs);
}

Database::Rows Database::query(const QString &sql, const QVariantList &values)
{
    const Turn turn(m_mutex);
    auto &statement = m_statements[sql];
    if (!statement) {
        sqlite3_stmt *prepared = nullptr;
        checked(sqlite3_prepare_v3(m_connection.get(), qUtf8Printable(sql), -1, SQLITE_PREPARE_PERSISTENT,
                                   &prepared, nullptr));
        statement.reset(prepared);
    }
    for (int place = 0; const QVariant &value : values)
        checked(bindValue(statement.get(), ++place, value));
    return {*this, statement.get()};
}

void Database::execute(const QString &sql, const QVariantList &values)
{
    for (Rows rows = query(sql, values); rows.next();) {
    }
}

QVariant Database::value(const QString &sql, const QVariantList &values)
{
    Rows rows = query(sql, values);
    return rows.next() ? rows[0] : QVariant();
}

void Database::executeOnce(const QString &sql)
{
    const Turn turn(m_mutex);
    checked(sqlite3_exec(m_connection.get(), qUtf8Printable(sql), nullptr, nullptr, nullptr));
}

void Database::sync()
{
    const Turn turn(m_mutex);
    // Without a write-ahead log, each commit has been synced already.
    sqlite3_file *log = nullptr;
    checked(sqlite3_file_control(m_connection.get(), "main", SQLITE_FCNTL_JOURNAL_POINTER,
                                 static_cast<void *>(&log)));
    if (const int result = log->pMethods ? log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) : SQLITE_OK;
        result != SQLITE_OK)
        fail(result, sqlite3_errstr(result));
}

std::function<void()> Database::backgroundSync() const
{
    return [log = logOf(m_path), wanted = m_syncsWanted] {
        // On a slow disk, one thread syncs for all who have asked meanwhile.
        if (wanted->fetch_add(1) > 0)
            return;
        for (int left = 1; left > 0;) {
            syncBytesOf(log);
            left = wanted->fetch_sub(left) - left;
        }
    };
}

void Database::preallocateLog()
{
    constexpr qint64 fullSize = qint64{4} * 1024 * 1024;
    constexpr qint64 roomWanted = 64 * fullSize;
    constexpr qint64 writtenAtOnce = qint64{64} * 1024;
    QFile log(logOf(m_path));
    if (!log.open(QIODevice::Append | QIODevice::ExistingOnly | QIODevice::Unbuffered)
        || log.size() >= fullSize || freeBytesAt(m_path) < roomWanted)
        return;
    const Transaction noOtherWriter(*this);
    const QByteArray zeros(writtenAtOnce, '\0');
    while (log.size() < fullSize && log.write(zeros) > 0) {
    }
}

static QString remedyForSqlite(int code)
{
    switch (code) {
    case SQLITE_BUSY:
        return Tr::tr("Another program is holding it. Close that program and try again.");
    case SQLITE_FULL:
        return Tr::tr("Free some disk space and try again.");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return Tr::tr(
            "It is damaged, and has been left as it is. Restore it from a backup, or move it aside to "
            "start a new one.");
    default:
        return Tr::tr("Check that its folder can be written and that the disk has space.");
    }
}

int Database::checked(int result) const
{
    if (result != SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE)
        fail(result, sqlite3_errmsg(m_connection.get()));
    return result;
}

void Database::fail(int result, const char *cause) const
{
    throw StorageError(Tr::tr("The journal %1 cannot be used: %2. %3")
                           .arg(m_path, QString::fromUtf8(cause), remedyForSqlite(result)));
}

} // namespace reins
