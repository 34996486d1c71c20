#include "trial/TrialFolder.h"

#include "journal/Locks.h"
#include "util/Folders.h"
#include "util/Json.h"
#include "util/Tr.h"
#include "util/UserFile.h"
#include "workspace/Paths.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QJsonDocument>

namespace reins::trial {

static QString trialsRoot(const QString &dataFolder)
{
    const QString folder = dataFolder + "/trials";
    return realPath(folder, QDir::currentPath()).value_or(folder);
}

static QString planSuffix(const Results &plan)
{
    const QByteArray hash = QCryptographicHash::hash(toJsonText(plan.toJson()), QCryptographicHash::Sha256);
    return '-' + QString::fromLatin1(hash.toHex().left(12));
}

static QString folderTimeFormat()
{
    return "yyyyMMdd-HHmmss-zzz";
}

static Result<QJsonObject> readStoredJson(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(Tr::tr("%1 cannot be read: %2.").arg(path, file.errorString()));
    const QJsonDocument document = QJsonDocument::fromJson(file.readAll());
    if (!document.isObject())
        return failure(Tr::tr("%1 is damaged.").arg(path));
    return document.object();
}

TrialFolder::TrialFolder(QString path)
    : m_path(std::move(path))
{
}

Result<TrialFolder> TrialFolder::create(const QString &dataFolder, const Trial &trial)
{
    const Results plan = trial.plan();
    const QString root = trialsRoot(dataFolder);
    TrialFolder folder(root + '/' + QDateTime::currentDateTimeUtc().toString(folderTimeFormat())
                       + planSuffix(plan));
    if (!makeDataFolder(dataFolder) || !QDir().mkpath(folder.m_path)
        || !QFile::setPermissions(root, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        return failure(Tr::tr("The folder %1 cannot be made.").arg(folder.m_path));
    Result<> saved = folder.save(trial);
    if (saved)
        saved = saveUserFile(folder.m_path + "/plan.json", toJsonText(plan.toJson()));
    if (!saved)
        return failure(saved.error());
    return folder;
}

Result<TrialFolder> TrialFolder::createIfReady(const QString &dataFolder, const Trial &trial)
{
    const Result<> ready = trial.checkReady(dataFolder);
    return ready ? create(dataFolder, trial) : failure(ready.error());
}

QList<TrialFolder> TrialFolder::all(const QString &dataFolder)
{
    const QDir root(trialsRoot(dataFolder));
    QList<TrialFolder> folders;
    for (const QString &name :
         root.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name | QDir::Reversed)) {
        if (root.exists(name + "/plan.json"))
            folders.append(TrialFolder(root.filePath(name)));
    }
    return folders;
}

std::optional<TrialFolder> TrialFolder::unfinished(const QString &dataFolder, const Trial &trial)
{
    const QString suffix = planSuffix(trial.plan());
    for (const TrialFolder &folder : all(dataFolder)) {
        if (folder.m_path.endsWith(suffix)) {
            const Result<Results> results = folder.results();
            return results && !results->complete() ? std::optional(folder) : std::nullopt;
        }
    }
    return std::nullopt;
}

QString TrialFolder::name() const
{
    return readStoredJson(m_path + "/plan.json").value_or(QJsonObject()).value("name").toString();
}

QDateTime TrialFolder::created() const
{
    const QString stamp = QFileInfo(m_path).fileName().left(folderTimeFormat().size());
    return QDateTime::fromString(stamp + 'Z', folderTimeFormat() + 't').toLocalTime();
}

QString TrialFolder::workspaceOf(qsizetype attempt) const
{
    return m_path + "/work/" + QString::number(attempt + 1);
}

std::unique_ptr<QLockFile> TrialFolder::lock() const
{
    auto lock = std::make_unique<QLockFile>(m_path + "/lock");
    return takeLock(*lock) ? std::move(lock) : nullptr;
}

Result<Trial> TrialFolder::trial() const
{
    const Result<QJsonObject> json = readStoredJson(m_path + "/trial.json");
    return json ? Result<Trial>(Trial::fromJson(*json)) : failure(json.error());
}

Result<> TrialFolder::save(const Trial &trial) const
{
    return saveUserFile(m_path + "/trial.json", toJsonText(trial.toJson()));
}

Result<Results> TrialFolder::results() const
{
    const Result<QJsonObject> plan = readStoredJson(m_path + "/plan.json");
    if (!plan)
        return failure(plan.error());
    Results results = Results::fromJson(*plan);
    QFile log(m_path + "/attempts.jsonl");
    if (log.exists() && !log.open(QIODevice::ReadOnly))
        return failure(Tr::tr("%1 cannot be read: %2.").arg(log.fileName(), log.errorString()));
    while (log.isOpen() && !log.atEnd()) {
        const QJsonObject line = QJsonDocument::fromJson(log.readLine()).object();
        const qint64 index = line["index"].toInteger(-1);
        const Attempt attempt = Attempt::fromJson(line);
        if (results.bisect && index == results.attempts.size())
            results.attempts.append(attempt);
        else if (index >= 0 && results.attempts.value(index).key() == attempt.key())
            results.attempts[index] = attempt;
    }
    return results;
}

Result<> TrialFolder::record(qsizetype index, const Attempt &attempt) const
{
    QJsonObject line = attempt.toJson();
    line["index"] = index;
    QFile log(m_path + "/attempts.jsonl");
    // The line break comes first, so that a line which a crash tore spoils no other.
    if (!log.open(QIODevice::Append) || log.write('\n' + toJsonText(line)) < 0 || !log.flush())
        return failure(Tr::tr("%1 cannot be written: %2.").arg(log.fileName(), log.errorString()));
    return {};
}

TrialRunFilter::TrialRunFilter(const QString &dataFolder)
    : m_root(trialsRoot(dataFolder))
{
}

bool TrialRunFilter::operator()(const RunSummary &run) const
{
    return isWithin(run.workspace, m_root);
}

QString variantOfRun(const QString &dataFolder, const RunSummary &run)
{
    for (const TrialFolder &folder : TrialFolder::all(dataFolder)) {
        const Result<Results> results = run.workspace.contains(u'/' + QDir(folder.path()).dirName() + u'/')
                                            ? folder.results()
                                            : failure(QString());
        for (const Attempt &attempt : results ? results->attempts : QList<Attempt>()) {
            if (attempt.run == run.id)
                return attempt.variant;
        }
    }
    return {};
}

} // namespace reins::trial
