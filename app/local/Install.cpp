#include "local/Install.h"

#include "util/Folders.h"
#include "util/Tr.h"
#include "workspace/Process.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace reins::local {

constexpr QLatin1StringView serverProgram("llama-server");
constexpr auto serverVariable = "REINS_LLAMA_SERVER";

static QString releaseFolderIn(const QString &dataFolder)
{
    return QDir(dataFolder).filePath("llama.cpp-" + offeredRelease());
}

/// Where packaging/quickstart installs conda-forge's build.
static QString condaFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/reins-llama.cpp/bin";
}

/// The variable may name a mirror.
static QString siteFrom(const char *variable, const QString &usual)
{
    QString site = qEnvironmentVariable(variable).trimmed();
    while (site.endsWith('/'))
        site.chop(1);
    return site.isEmpty() ? usual : site;
}

Result<QString> findLlamaServer(const QString &dataFolder)
{
    if (const QString named = qEnvironmentVariable(serverVariable); !named.isEmpty()) {
        QString program =
            QStandardPaths::findExecutable(named.contains('/') ? QFileInfo(named).absoluteFilePath() : named);
        if (program.isEmpty())
            return failure(
                Tr::tr("%1 names %2, which is not a program.").arg(QLatin1StringView(serverVariable), named));
        return program;
    }
    // With no folders, Qt searches the PATH.
    for (const QStringList &folders :
         {QStringList(releaseFolderIn(dataFolder)), QStringList(), QStringList(condaFolder())}) {
        if (QString program = QStandardPaths::findExecutable(serverProgram, folders); !program.isEmpty())
            return program;
    }
    return failure(
        Tr::tr("A local model needs llama-server, which is not installed. Download it on the Model "
               "page or with \"reins-cli download llama.cpp\", or install llama.cpp yourself."));
}

bool canInstallLlamaServer(const QString &dataFolder)
{
    return qEnvironmentVariableIsEmpty(serverVariable)
           && QStandardPaths::findExecutable(serverProgram, {releaseFolderIn(dataFolder)}).isEmpty();
}

bool hasOnlySlowServer(const QString &dataFolder)
{
    return canInstallLlamaServer(dataFolder)
           && findLlamaServer(dataFolder).value_or(QString()).startsWith(condaFolder() + '/');
}

/// A build that does not tell its number gets the benefit of the doubt.
static Result<> checkServerCanLoad(const OfferedModel &model, const QString &dataFolder,
                                   const std::stop_token &stop)
{
    static const QRegularExpression number(R"(\(build (\d{4,})|version: (\d{4,}) )");
    const Result<QString> program = findLlamaServer(dataFolder);
    const Result<ProcessResult> said =
        program ? runProcess({.command = {*program, "--version"},
                              .environment = QProcessEnvironment::systemEnvironment(),
                              .timeout = std::chrono::seconds(20),
                              .outputBytes = 8192},
                             stop)
                : failure(program.error());
    const QRegularExpressionMatch match =
        number.match(said ? QString(said->output + said->errors) : QString());
    const int build = match.captured(match.lastCapturedIndex()).toInt();
    if (build == 0 || build >= model.leastBuild)
        return {};
    return failure(
        Tr::tr("%1 is build %2, and %3 needs %4 or newer. Update it, or download llama.cpp on the Model page "
               "or with \"reins-cli download llama.cpp\".")
            .arg(*program, QString::number(build), model.title, QString::number(model.leastBuild)));
}

static Result<PublishedFile> findRelease(const std::stop_token &stop)
{
    const QString site = siteFrom("REINS_GITHUB_API", "https://api.github.com");
    const Result<QJsonDocument> release =
        fetchListing(QUrl(site + "/repos/ggml-org/llama.cpp/releases/tags/" + offeredRelease()), stop);
    if (!release)
        return failure(release.error());
    const QString processor = QSysInfo::currentCpuArchitecture().replace("x86_64", "x64");
    const QString name = QString("llama-%1-bin-ubuntu-%2.tar.gz").arg(offeredRelease(), processor);
    const QJsonArray assets = (*release)["assets"].toArray();
    for (const QJsonValue asset : assets) {
        if (asset["name"].toString() == name) {
            return PublishedFile{.url = QUrl(asset["browser_download_url"].toString()),
                                 .bytes = asset["size"].toInteger(),
                                 .sha256 = asset["digest"].toString().section("sha256:", 1)};
        }
    }
    return failure(Tr::tr("llama.cpp's release has no %1. Install llama.cpp yourself.").arg(name));
}

/// A failure is what the program said.
static Result<> runInstallStep(const QStringList &command, const std::stop_token &stop)
{
    const Result<ProcessResult> result = runProcess(
        {.command = command, .environment = QProcessEnvironment::systemEnvironment(), .outputBytes = 1000},
        stop);
    if (!result)
        return failure(result.error());
    return result->succeeded() ? Result<>() : failure(result->errors.trimmed());
}

static Result<> unpackRelease(const QString &archive, const QString &folder, const std::stop_token &stop)
{
    const QTemporaryDir unpacked(folder + ".XXXXXX");
    if (!unpacked.isValid())
        return failure(Tr::tr("Cannot write beside %1: %2.").arg(folder, unpacked.errorString()));
    const QStringList untar{
        QStandardPaths::findExecutable("tar"), "--no-same-owner", "-xzf", archive, "-C", unpacked.path()};
    if (const Result<> done = runInstallStep(untar, stop); !done)
        return failure(Tr::tr("llama.cpp could not be unpacked with tar. %1").arg(done.error()));

    QDirIterator found(unpacked.path(), {serverProgram}, QDir::Files, QDirIterator::Subdirectories);
    if (!found.hasNext())
        return failure(Tr::tr("llama.cpp's release holds no llama-server. Install llama.cpp yourself."));
    const QFileInfo program(found.next());
    if (const Result<> runs = runInstallStep({program.filePath(), "--version"}, stop); !runs) {
        return failure(Tr::tr("llama.cpp's release does not run on this system. Install what it lacks, or "
                              "build llama.cpp yourself.\n%1")
                           .arg(runs.error()));
    }
    QDir(folder).removeRecursively();
    if (!QDir().rename(program.path(), folder))
        return failure(Tr::tr("Cannot make %1.").arg(folder));
    return {};
}

Result<> installLlamaServer(const QString &dataFolder, const ProgressReport &report,
                            const std::stop_token &stop)
{
    report({Tr::tr("Looking up llama.cpp %1…").arg(offeredRelease())});
    const Result<PublishedFile> release = findRelease(stop);
    if (!release)
        return failure(release.error());
    makeDataFolder(dataFolder);
    const QString archive = releaseFolderIn(dataFolder) + ".tar.gz";
    if (Result<> fetched = download(*release, archive, report, stop); !fetched)
        return fetched;
    report({Tr::tr("Unpacking llama.cpp…")});
    Result<> unpacked = unpackRelease(archive, releaseFolderIn(dataFolder), stop);
    QFile::remove(archive);
    return unpacked;
}

Result<> installModel(const OfferedModel &model, const QString &dataFolder, const ProgressReport &report,
                      const std::stop_token &stop)
{
    if (QFileInfo::exists(model.pathIn(dataFolder)))
        return {};
    if (Result<> able = checkServerCanLoad(model, dataFolder, stop); !able)
        return able;
    report({Tr::tr("Looking up %1…").arg(model.title)});
    const QString hub = siteFrom("HF_ENDPOINT", "https://huggingface.co");
    const Result<QJsonDocument> listing =
        fetchListing(QUrl(hub + "/api/models/" + model.repository + "/tree/main"), stop);
    if (!listing)
        return failure(listing.error());
    const QJsonArray entries = listing->array();
    for (const QJsonValue entry : entries) {
        if (entry["path"].toString() != model.file)
            continue;
        makeDataFolder(dataFolder);
        return download({.url = QUrl(hub + '/' + model.repository + "/resolve/main/" + model.file),
                         .bytes = entry["size"].toInteger(),
                         .sha256 = entry["lfs"]["oid"].toString()},
                        model.pathIn(dataFolder), report, stop);
    }
    return failure(Tr::tr("%1 no longer holds %2. Choose another model.").arg(model.repository, model.file));
}

} // namespace reins::local
