#include "archive/ExportBundle.h"

#include "archive/KeysToRemove.h"
#include "archive/RunFile.h"
#include "engine/gates/SecretGuard.h"
#include "options/OptionTable.h"
#include "secrets/Hiding.h"
#include "secrets/SecretFiles.h"
#include "secrets/SecretSettings.h"
#include "util/Tr.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

#include <numeric>

namespace reins {

QString PackedFile::useText() const
{
    const std::array names{Tr::tr("changed"), Tr::tr("read"), Tr::tr("not used")};
    return names.at(std::to_underlying(use));
}

/// What code opens is not recorded, so the paths that it spells out stand for that.
static QStringList pathsSpeltIn(const QString &code)
{
    static const QRegularExpression quoted(R"(["']([^"'\n]{1,255})(?=["']))");
    static const QRegularExpression separators(R"([\s"'<>|;&()=,]+)");
    QStringList paths = code.split(separators, Qt::SkipEmptyParts);
    for (const QRegularExpressionMatch &match : quoted.globalMatch(code))
        paths.append(match.captured(1));
    return paths;
}

static QStringList pathsSpeltInPrograms(Journal &journal, const StoredRun &run, const QSet<QString> &programs)
{
    constexpr qsizetype longestProgram = qsizetype{256} * 1024;
    QStringList paths;
    for (const StoredChange &change : run.changes) {
        if (programs.contains(change.path))
            paths +=
                pathsSpeltIn(QString::fromUtf8(journal.contents().read(change.state.hash, longestProgram)));
    }
    return paths;
}

static QSet<QString> pathsReadBy(Journal &journal, const StoredRun &run)
{
    const QDir workspace(run.summary.workspace);
    const auto relative = [&workspace](const QString &path) {
        return QDir::cleanPath(workspace.relativeFilePath(path));
    };
    QHash<EffectKey, QJsonObject> arguments;
    QSet<QString> paths;
    QSet<QString> programs;
    for (const StoredEvent &stored : run.events) {
        const Event event = stored.decoded();
        if (const auto *command = event.as<CommandEvent>())
            arguments.insert(event.effect, command->call.args);
        else if (const auto *decision = event.as<DecisionEvent>(); decision && decision->args)
            arguments.insert(event.effect, *decision->args);
        const auto *done = event.as<ResultEvent>();
        if (!done || done->rejected)
            continue;
        const QJsonObject args = arguments.value(event.effect);
        const bool python = done->name.contains("python");
        if (python || done->result.ok)
            (python ? programs : paths).insert(relative(args["filename"].toString()));
        // As the tools of MCP servers name it.
        if (done->result.ok)
            paths.insert(relative(args["path"].toString()));
        for (const QString &path : pathsSpeltIn(args["command"].toString()))
            (path.endsWith(".py") || path.endsWith(".sh") ? programs : paths).insert(relative(path));
    }
    for (const QString &path : pathsSpeltInPrograms(journal, run, programs))
        paths.insert(relative(path));
    return paths + programs;
}

static QSet<QString> pathsChangedBy(const StoredRun &run)
{
    QSet<qint64> byAgent;
    for (const StoredEvent &event : run.events) {
        if (event.type == EventType::Files && event.decoded().as<FilesEvent>()->by == ChangedBy::Agent)
            byAgent.insert(event.seq);
    }
    QSet<QString> paths;
    for (const StoredChange &change : run.changes) {
        if (byAgent.contains(change.seq))
            paths.insert(change.path);
    }
    return paths;
}

static QList<PackedFile> filesToPack(Journal &journal, const StoredRun &run, FileChoice choice,
                                     const QStringList &named)
{
    if (choice == FileChoice::None)
        return {};
    using Use = PackedFile::Use;
    const QSet<QString> changed = pathsChangedBy(run);
    const QSet<QString> read = pathsReadBy(journal, run);
    QMap<std::pair<Use, QString>, QSet<QByteArray>> versions;
    for (const StoredChange &change : run.changes) {
        const Use unchanged = read.contains(change.path) ? Use::Read : Use::Other;
        const Use use = changed.contains(change.path) ? Use::Changed : unchanged;
        if (change.state.hasContent()
            && (use != Use::Other || choice == FileChoice::All || named.contains(change.path)))
            versions[{use, change.path}].insert(change.state.hash);
    }
    QList<PackedFile> files;
    for (const auto &[key, hashes] : versions.asKeyValueRange()) {
        PackedFile &file = files.emplace_back(PackedFile{.path = key.second, .use = key.first});
        for (const QByteArray &hash : std::as_const(hashes))
            file.bytes += journal.contents().size(hash).value_or(0);
    }
    return files;
}

qint64 totalBytesOf(const QList<PackedFile> &files)
{
    return std::transform_reduce(files.begin(), files.end(), qint64{0}, std::plus(),
                                 std::mem_fn(&PackedFile::bytes));
}

/// Leaves the listed files, the folders that they are in, and the folders that the agent made.
static void keepOnly(StoredRun &run, const QList<PackedFile> &files, FileChoice choice)
{
    if (choice == FileChoice::All)
        return;
    QSet<QString> listed = choice == FileChoice::Used ? pathsChangedBy(run) : QSet<QString>();
    QSet<QString> folders;
    for (const PackedFile &file : files) {
        listed.insert(file.path);
        for (QString path = file.path; !path.isEmpty(); path.truncate(path.lastIndexOf(u'/')))
            folders.insert(path);
    }
    run.changes.removeIf([&](const StoredChange &change) {
        return !listed.contains(change.path) && (change.state.hasContent() || !folders.contains(change.path));
    });
}

/// An export holds each version whole. Of a file whose versions are too large for that, it keeps the first
/// and the last, as far as those fit.
static void dropLargeVersions(Journal &journal, StoredRun &run)
{
    constexpr qint64 mostOfOneFile = largestRunFile / 4;
    QHash<QString, QList<std::pair<StoredChange *, qint64>>> files;
    for (StoredChange &change : run.changes) {
        if (change.state.kind == FileState::Kind::File)
            files[change.path].append({&change, journal.contents().size(change.state.hash).value_or(0)});
    }
    for (const auto &versions : std::as_const(files)) {
        qint64 total = 0;
        for (const auto &[change, size] : versions)
            total += size;
        for (const auto &[change, size] : versions) {
            const bool isAtEnd = change == versions.first().first || change == versions.last().first;
            if (size > mostOfOneFile || (total > mostOfOneFile && !isAtEnd))
                change->state = {.kind = FileState::Kind::Skipped, .mode = change->state.mode};
        }
    }
}

QList<PackedFile> selectFiles(Journal &journal, StoredRun &run, const FileSelection &selection)
{
    run.changes.removeIf([&selection](const StoredChange &change) {
        return change.state.kind != FileState::Kind::Folder && isSecretFile(change.path)
               && !selection.revealed.contains(change.path);
    });
    dropLargeVersions(journal, run);
    QList<PackedFile> files = filesToPack(journal, run, selection.choice, selection.revealed);
    keepOnly(run, files, selection.choice);
    return files;
}

static Redactor redactorFor(Journal &journal, const StoredRun &run, const QStringList &revealed,
                            const QStringList &keys)
{
    SecretSearch search(run.summary.workspace, secretsInSnapshots(journal, run.summary.id));
    search.update();
    QList<Secret> secrets = secretsInEnvironment();
    QStringList distinctive = keys + keysNamedBy(run);
    for (const Secret &secret : std::as_const(secrets)) {
        if (secret.kind == Secret::Kind::Distinctive)
            distinctive.append(secret.value);
    }
    secrets += allOf(search.found());
    secrets.removeIf([&distinctive](const Secret &secret) {
        return secret.value.size() >= shortestKey && distinctive.contains(secret.value);
    });
    Redactor redactor = redactorOf(secrets, search.valuesIn(revealed));
    addKeys(redactor, distinctive);
    return redactor;
}

static void redactEvents(StoredRun &run, const Redactor &redactor)
{
    run.summary.title = redactor.text(run.summary.title);
    run.summary.model = redactor.text(run.summary.model);
    for (StoredEvent &event : run.events) {
        QJsonObject data = event.data.object();
        if (data.contains("options"))
            data["options"] = portableOptions(data["options"].toObject());
        event.data = redactor.object(data);
        // Base64 holds no secret in a form that could be found, and must stay whole.
        if (event.type == EventType::Picture)
            continue;
        QJsonObject detail = event.detail.object();
        // The exact bytes of a recorded request are in pieces, across which a secret could not be found.
        detail.remove("body");
        event.detail = redactor.object(detail);
    }
}

Result<ExportBundle> ExportBundle::pack(Journal &journal, const QString &run, const FileSelection &selection,
                                        const QStringList &keys)
{
    ExportBundle bundle{.run = StoredRun::read(journal, run)};
    bundle.files = selectFiles(journal, bundle.run, selection);
    if (totalBytesOf(bundle.files) > largestRunFile)
        return failure(tooLargeToExport());

    const Redactor redactor = redactorFor(journal, bundle.run, selection.revealed, keys);
    redactEvents(bundle.run, redactor);
    for (PackedFile &file : bundle.files)
        file.path = redactor.text(file.path);
    QHash<QByteArray, QByteArray> cleanHashes;
    for (StoredChange &change : bundle.run.changes) {
        change.path = redactor.text(change.path);
        if (!change.state.hasContent())
            continue;
        QByteArray &clean = cleanHashes[change.state.hash];
        if (clean.isEmpty()) {
            const QByteArray content =
                redactor.bytes(journal.contents().read(change.state.hash, largestRunFile));
            clean = QCryptographicHash::hash(content, QCryptographicHash::Sha256);
            bundle.blobs.insert(clean, content);
        }
        change.state.hash = clean;
    }
    return bundle;
}

} // namespace reins
