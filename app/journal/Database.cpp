#include "journal/Database.h"

#include "util/Tr.h"

#include <QSqlError>
#include <QUuid>

namespace reins {

Database::Rows::Rows(const Database &database, QSqlQuery &query)
    : m_database(database)
    , m_query(query)
{
}

bool Database::Rows::next()
{
    if (m_query.next())
        return true;
    if (m_query.lastError().isValid())
        m_database.fail(m_query.lastError());
    return false;
}

Database::Transaction::Transaction(Database &database)
    : m_database(database)
{
    m_database.execute("BEGIN IMMEDIATE");
}

Database::Transaction::~Transaction()
{
    if (m_open)
        m_database.m_connection.rollback();
}

void Database::Transaction::commit()
{
    m_database.execute("COMMIT");
    m_open = false;
}

Database::Database(const QString &path)
    : m_path(path)
    , m_name(QUuid::createUuid().toString())
    , m_connection(QSqlDatabase::addDatabase("QSQLITE", m_name))
{
    m_connection.setDatabaseName(path);
    m_connection.setConnectOptions("QSQLITE_BUSY_TIMEOUT=30000");
    if (m_connection.open())
        return;
    const QSqlError error = m_connection.lastError();
    m_connection = {};
    QSqlDatabase::removeDatabase(m_name);
    fail(error);
}

Database::~Database()
{
    m_statements.clear();
    m_connection = {};
    QSqlDatabase::removeDatabase(m_name);
}

Database::Rows Database::query(const QString &sql, const QVariantList &values)
{
    auto statement = m_statements.find(sql);
    if (statement == m_statements.end()) {
        QSqlQuery prepared(m_connection);
        prepared.setForwardOnly(true);
        if (!prepared.prepare(sql))
            fail(prepared.lastError());
        statement = m_statements.emplace(sql, std::move(prepared)).first;
    }
    QSqlQuery &query = statement->second;
    for (int i = 0; i < values.size(); ++i)
        query.bindValue(i, values.at(i));
    if (!query.exec())
        fail(query.lastError());
    return {*this, query};
}

QVariant Database::value(const QString &sql, const QVariantList &values)
{
    Rows rows = query(sql, values);
    return rows.next() ? rows[0] : QVariant();
}

void Database::executeOnce(const QString &sql)
{
    QSqlQuery query(m_connection);
    if (!query.exec(sql))
        fail(query.lastError());
}

static QString remedyForSqlite(int code)
{
    enum : quint8 { Busy = 5, Corrupt = 11, Full = 13, NotADatabase = 26 };
    switch (code & 0xff) {
    case Busy:
        return Tr::tr("Another program is holding it. Close that program and try again.");
    case Full:
        return Tr::tr("Free some disk space and try again.");
    case Corrupt:
    case NotADatabase:
        return Tr::tr(
            "It is damaged, and has been left as it is. Restore it from a backup, or move it aside to "
            "start a new one.");
    default:
        return Tr::tr("Check that its folder can be written and that the disk has space.");
    }
}

void Database::fail(const QSqlError &error) const
{
    const QString cause = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
    throw StorageError(Tr::tr("The journal %1 cannot be used: %2. %3")
                           .arg(m_path, cause, remedyForSqlite(error.nativeErrorCode().toInt())));
}

} // namespace reins
