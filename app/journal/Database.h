#pragma once

#include <QVariant>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace reins {

/// The journal could not be read or written. The message is for the user.
struct StorageError : std::exception
{
    explicit StorageError(QString message)
        : message(std::move(message))
    {
    }

    QString message;
};

/// One SQLite connection. Threads take turns with it, a query or a transaction at a time. Every failure
/// throws StorageError.
class Database
{
    using Turn = std::scoped_lock<std::recursive_mutex>;

public:
    /// The rows of a query. While it lives it holds a read lock, and its statement cannot be run again.
    class Rows
    {
    public:
        Rows(const Database &database, sqlite3_stmt *statement);
        ~Rows();
        Q_DISABLE_COPY_MOVE(Rows)

        bool next();
        QVariant operator[](int column) const;

    private:
        const Database &m_database;
        Turn m_turn;
        sqlite3_stmt *m_statement;
        bool m_isDone = false;
    };

    /// Rolls back unless it is committed.
    class Transaction
    {
    public:
        explicit Transaction(Database &database);
        ~Transaction();
        Q_DISABLE_COPY_MOVE(Transaction)

        void commit();

    private:
        Database &m_database;
        Turn m_turn;
        bool m_open = true;
    };

    explicit Database(const QString &path);

    /// Each statement is prepared once and kept. A null text or null bytes are bound as NULL.
    [[nodiscard]] Rows query(const QString &sql, const QVariantList &values = {});
    void execute(const QString &sql, const QVariantList &values = {});
    /// The first column of the first row, or null.
    QVariant value(const QString &sql, const QVariantList &values = {});
    /// For schema changes and pragmas, which take effect as they are prepared.
    void executeOnce(const QString &sql);
    /// Returns once all that has been committed would outlast a loss of power.
    void sync();
    /// Gives a function that begins the same, on any thread and even after the connection has closed. A
    /// failure shows at the next sync().
    [[nodiscard]] std::function<void()> backgroundSync() const;
    /// A sync takes about twice as long if the file has grown. This fills the write-ahead log with zeros up
    /// to the size at which SQLite starts it again, unless the disk is short of room.
    void preallocateLog();

private:
    struct Closer
    {
        void operator()(sqlite3 *connection) const;
        void operator()(sqlite3_stmt *statement) const;
    };

    /// Throws unless SQLite's result is a success.
    int checked(int result) const;
    [[noreturn]] void fail(int result, const char *cause) const;

    QString m_path;
    std::shared_ptr<std::atomic_int> m_syncsWanted = std::make_shared<std::atomic_int>(0);
    mutable std::recursive_mutex m_mutex;
    std::unique_ptr<sqlite3, Closer> m_connection;
    std::unordered_map<QString, std::unique_ptr<sqlite3_stmt, Closer>> m_statements;
};

} // namespace reins
