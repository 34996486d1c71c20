#pragma once

#include <QSqlDatabase>
#include <QSqlQuery>

#include <map>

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

/// One SQLite connection, for one thread. Every failure throws StorageError.
class Database
{
public:
    /// The rows of a query. While it lives it holds a read lock, and its statement cannot be run again.
    class Rows
    {
    public:
        Rows(const Database &database, QSqlQuery &query);
        ~Rows() { m_query.finish(); }
        Q_DISABLE_COPY_MOVE(Rows)

        bool next();
        QVariant operator[](int column) const { return m_query.value(column); }

    private:
        const Database &m_database;
        QSqlQuery &m_query;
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
        bool m_open = true;
    };

    explicit Database(const QString &path);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    /// Each statement is prepared once and kept.
    Rows query(const QString &sql, const QVariantList &values = {});
    void execute(const QString &sql, const QVariantList &values = {}) { query(sql, values); }
    /// The first column of the first row, or null.
    QVariant value(const QString &sql, const QVariantList &values = {});
    /// For schema changes and pragmas, which take effect as they are prepared.
    void executeOnce(const QString &sql);

private:
    [[noreturn]] void fail(const QSqlError &error) const;

    QString m_path;
    QString m_name;
    QSqlDatabase m_connection;
    std::map<QString, QSqlQuery> m_statements;
};

} // namespace reins
