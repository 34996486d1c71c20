#pragma once

#include "secrets/Secret.h"
#include "workspace/Stamp.h"

#include <QHash>
#include <QMap>
#include <QSet>

#include <optional>

namespace reins {

struct WalkEntry;

/// By the path of the file that has them.
using FileSecrets = QMap<QString, QList<Secret>>;

/// Adds those that the file is not yet known to have.
void addFileSecrets(FileSecrets &all, const QString &path, const QByteArray &bytes);

QList<Secret> allOf(const FileSecrets &files);

/// Collects the values of a workspace's secret files, and of their versions in git. It forgets none, since a
/// file may have been renamed or copied. It blocks; use it on one thread at a time.
class SecretSearch
{
public:
    explicit SecretSearch(QString root, FileSecrets known = {});

    /// True if it has found more.
    bool update();
    /// Without the placeholders that an example file has too.
    [[nodiscard]] FileSecrets found() const;

    /// All that would be hidden in these files.
    [[nodiscard]] QSet<QString> valuesIn(const QStringList &paths) const;

private:
    // Each gives true if it has found more.
    bool look(const WalkEntry &entry, const QString &path);
    bool readPrivateKey(const WalkEntry &entry, const QString &path);

    /// Nothing if it is as it was the last time.
    std::optional<QByteArray> readIfChanged(const QString &path);
    void readHistory();

    QString m_root;
    FileSecrets m_found;
    QList<Secret> m_placeholders;
    /// Secret files whose versions in git have been read.
    QSet<QString> m_withHistory;
    QHash<QString, QByteArray> m_lastRead;
    /// Of the files that may be private keys, which are too many to read each time.
    QHash<QString, Stamp> m_stamps;
};

/// A unified diff, with marks for the values if it is of a secret file.
QString diffWithoutSecrets(const QByteArray &before, const QByteArray &after, const QString &path);

} // namespace reins
