#include "workspace/SecretSearch.h"

#include "secrets/Hiding.h"
#include "secrets/SecretFiles.h"
#include "secrets/SecretPatterns.h"
#include "util/PathBytes.h"
#include "workspace/Diff.h"
#include "workspace/GitVersions.h"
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
    constexpr int mostInLinkedFolder = 1000;
    bool changed = false;
    walkOwnFiles(m_root, [&](const WalkEntry &entry) {
        changed |= look(entry, entry.path);
        if (!entry.isLink())
            return true;
        // The walk follows no link, but a folder such as `secrets` is often one.
        int visited = 0;
        walkFolder(
            m_root + u'/' + entry.path,
            [&](const WalkEntry &inner) {
                changed |= look(inner, entry.path + u'/' + inner.path);
                return ++visited < mostInLinkedFolder;
            },
            [&entry] { return entry.name.endsWith("secrets"); });
        return true;
    });
    if (changed)
        readHistory();
    return changed;
}

bool SecretSearch::look(const WalkEntry &entry, const QString &path)
{
    if (entry.isFolder())
        return false;
    const QString real = isSecretFile(path) ? path : secretFileOfExample(path);
    if (real.isEmpty())
        return entry.isFile() && mayBePrivateKey(path) && readPrivateKey(entry, path);
    const std::optional<QByteArray> bytes = readIfChanged(path);
    if (bytes && real == path) {
        addFileSecrets(m_found, path, *bytes);
    } else if (bytes) {
        // A real key that has slipped into an example stays hidden.
        std::ranges::copy_if(secretsInFile(real, *bytes), std::back_inserter(m_placeholders),
                             [](const Secret &secret) { return secret.kind == Secret::Kind::CommonWord; });
    }
    return bytes.has_value();
}

bool SecretSearch::readPrivateKey(const WalkEntry &entry, const QString &path)
{
    constexpr qint64 longestKey = qint64{32} * 1024;
    const std::optional<struct stat> status = entry.status();
    if (!status || status->st_size > longestKey)
        return false;
    const Stamp stamp = changedThisTick(*status) ? Stamp() : stampOf(*status);
    if (std::exchange(m_stamps[path], stamp) == stampOf(*status))
        return false;
    const QStringList lines = privateKeyLines(QString::fromLatin1(startOfFile(m_root + u'/' + path)));
    for (const QString &line : lines) {
        if (const Secret secret{"private key", line, Secret::Kind::KeyLine}; !m_found[path].contains(secret))
            m_found[path].append(secret);
    }
    return !lines.isEmpty();
}

std::optional<QByteArray> SecretSearch::readIfChanged(const QString &path)
{
    const QByteArray bytes = startOfFile(m_root + u'/' + path);
    return std::exchange(m_lastRead[path], bytes) == bytes ? std::nullopt : std::optional(bytes);
}

void SecretSearch::readHistory()
{
    QStringList paths = m_found.keys();
    paths.removeIf(
        [this](const QString &path) { return m_withHistory.contains(path) || !isSecretFile(path); });
    if (paths.isEmpty())
        return;
    m_withHistory.unite({paths.cbegin(), paths.cend()});
    const QMultiHash<QString, QByteArray> versions = committedVersions(m_root, paths, longestSecretFile);
    for (auto version = versions.begin(); version != versions.end(); ++version)
        addFileSecrets(m_found, version.key(), *version);
}

FileSecrets SecretSearch::found() const
{
    FileSecrets found = m_found;
    for (QList<Secret> &secrets : found)
        secrets.removeIf([this](const Secret &secret) { return m_placeholders.contains(secret); });
    return found;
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
