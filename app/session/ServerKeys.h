#pragma once

#include "options/RunOptions.h"
#include "util/Result.h"

#include <QObject>

namespace reins {

/// The window's keys: one for each model server, and those for search and for X. What the user has typed
/// comes first, then the environment, then the keychain.
class ServerKeys : public QObject
{
    Q_OBJECT

public:
    /// Begins to read the keychain, if it holds anything of this data folder's.
    explicit ServerKeys(QString dataFolder);

    [[nodiscard]] bool isLoading() const { return m_unread > 0; }
    [[nodiscard]] Secrets secretsFor(const RunOptions &options) const;
    /// Whatever they are for.
    [[nodiscard]] QStringList typedAndStored() const { return m_given.values() + m_stored.values(); }
    /// What the user has changed goes into the keychain, and what they have cleared leaves it.
    void remember(const RunOptions &options, Secrets secrets);

signals:
    /// Once, and only after isLoading().
    void loaded();
    void changed();
    void failed(const QString &problem);

private:
    void takeStored(const QString &name, const Result<QString> &key);
    void store(const QString &name, const QString &key);

    QString m_dataFolder;
    QHash<QString, QString> m_given;
    QHash<QString, QString> m_stored;
    qsizetype m_unread = 0;
};

} // namespace reins
