#include "session/ServerKeys.h"

#include "config/Keychain.h"
#include "config/Keys.h"
#include "config/Settings.h"

namespace reins {

ServerKeys::ServerKeys(QString dataFolder)
    : m_dataFolder(std::move(dataFolder))
{
    for (const QString &name : storedKeyNames(m_dataFolder)) {
        ++m_unread;
        onReady(readStoredKey(name), this,
                [this, name](const Result<QString> &key) { takeStored(name, key); });
    }
}

Secrets ServerKeys::secretsFor(const RunOptions &options) const
{
    Secrets secrets = environmentSecretsFor(options);
    const QMap<QString, QString *> keys = namedKeysIn(secrets, options.baseUrl);
    for (const auto &[name, key] : keys.asKeyValueRange())
        *key = m_given.value(name, key->isEmpty() ? m_stored.value(name) : *key);
    return secrets;
}

void ServerKeys::remember(const RunOptions &options, Secrets secrets)
{
    Secrets before = secretsFor(options);
    const QMap<QString, QString *> known = namedKeysIn(before, options.baseUrl);
    const QMap<QString, QString *> keys = namedKeysIn(secrets, options.baseUrl);
    for (const auto &[name, key] : keys.asKeyValueRange()) {
        const bool isNew = *key != *known[name];
        if (isNew || !key->isEmpty())
            m_given.insert(name, *key);
        if (isNew && (!key->isEmpty() || storedKeyNames(m_dataFolder).contains(name)))
            store(name, *key);
    }
    emit changed();
}

void ServerKeys::takeStored(const QString &name, const Result<QString> &key)
{
    if (key)
        m_stored.insert(name, *key);
    else
        emit failed(tr("Your stored keys cannot be read. %1").arg(key.error()));
    if (--m_unread > 0)
        return;
    emit changed();
    emit loaded();
}

void ServerKeys::store(const QString &name, const QString &key)
{
    const QString outcome = key.isEmpty() ? tr("The key could not be removed from the keychain.")
                                          : tr("Your key is kept in memory only, until you quit.");
    onReady(storeKey(m_dataFolder, name, key), this, [this, outcome](const Result<> &stored) {
        if (!stored)
            emit failed(outcome + ' ' + stored.error());
    });
}

} // namespace reins
