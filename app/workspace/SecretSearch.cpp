#include "workspace/SecretSearch.h"

#include "secrets/Hiding.h"
#include "secrets/SecretFiles.h"
#include "util/PathBytes.h"
#include "workspace/Diff.h"
#include "workspace/Rebuildable.h"

#include <QFile>

#include <fcntl.h>

namespace reins {

/// It follows a link, since a `.env` is often shared by several projects.
static QByteArray startOfFile(const QString &path)
{
    const int handle = open(pathToBytes(path).constData(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    QFile file;
    if (handle < 0 || !file.open(handle, QIODevice::ReadOnly, QFile::AutoCloseHandle) || file.isSequential())
        return {};
    return file.read(std::min(file.size(), longestSecretFile));
}

void addFileSecrets(FileSecrets &all, const QString &path, const QByteArray &bytes)
{
    QList<Secret> &known = all[path];
    QSet<std::pair<QString, QString>> seen;
    for (const Secret &secret : std::as_const(known))
        seen.insert({secret.name, secret.value});
    for (const Secret &secret : secretsInFile(path, bytes)) {
        if (!seen.contains({secret.name, secret.value}))
            known.append(secret);
    }
}

QList<Secret> allOf(const FileSecrets &files)
{
    QList<Secret> secrets;
    for (const QList<Secret> &ofFile : files)
        secrets += ofFile;
    return secrets;
}

SecretSearch::SecretSearch(QString root, FileSecrets known)
    : m_root(std::move(root))
    , m_found(std::move(known))
{
}

bool SecretSearch::update()
{
    constexpr qsizetype mostInLinkedFolder = 1000;
    bool changed = false;
    walkOwnFiles(m_root, [&](const WalkEntry &entry) {
        if (entry.isFolder())
            return true;
        if (isSecretFile(entry.path))
            changed |= readSecretFile(entry.path);
        else if (entry.isFile() && mayBePrivateKey(entry.path))
            changed |= readPrivateKey(entry);
        // The walk follows no link, but a folder such as `secrets` is often one.
        for (const QString &name :
             entry.isLink() ? namesInFolder(m_root + u'/' + entry.path, mostInLinkedFolder) : QStringList()) {
            if (const QString path = entry.path + u'/' + name; isSecretFile(path))
                changed |= readSecretFile(path);
        }
        return true;
    });
    return changed;
}

bool SecretSearch::readSecretFile(const QString &path)
{
    const QByteArray bytes = startOfFile(m_root + u'/' + path);
    if (std::exchange(m_lastRead[path], bytes) == bytes)
        return false;
    addFileSecrets(m_found, path, bytes);
    return true;
}

bool SecretSearch::readPrivateKey(const WalkEntry &entry)
{
    constexpr qint64 longestKey = qint64{32} * 1024;
    const std::optional<struct stat> status = entry.status();
    if (!status || status->st_size > longestKey)
        return false;
    const Stamp stamp = changedThisTick(*status) ? Stamp() : stampOf(*status);
    if (std::exchange(m_stamps[entry.path], stamp) == stampOf(*status))
        return false;
    return startOfFile(m_root + u'/' + entry.path).contains("PRIVATE KEY-----") && readSecretFile(entry.path);
}

QSet<QString> SecretSearch::valuesIn(const QStringList &paths) const
{
    QSet<QString> values;
    for (const QString &path : paths) {
        for (const Secret &secret :
             m_found.value(path) + secretsInFile(path, startOfFile(m_root + u'/' + path)))
            values.insert(secret.value);
    }
    return values;
}

QString diffWithoutSecrets(const QByteArray &before, const QByteArray &after, const QString &path)
{
    const QString diff = unifiedDiff(before, after, path);
    return isSecretFile(path)
               ? redactorOf(secretsInFile(path, before) + secretsInFile(path, after)).text(diff)
               : diff;
}

} // namespace reins
