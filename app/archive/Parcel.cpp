#include "archive/Parcel.h"

#include "archive/Redactor.h"
#include "archive/RunFile.h"
#include "core/Tr.h"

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

QJsonObject portableOptions(const QJsonObject &options)
{
    static const QStringList portable{"strategy",
                                      "task",
                                      "agent",
                                      "rounds",
                                      "tips",
                                      "constraints",
                                      "temperature",
                                      "keep_failed_episodes",
                                      "model",
                                      "context_window",
                                      "history_cap",
                                      "templates",
                                      "list_all_commands"};
    QJsonObject kept;
    for (const QString &name : portable) {
        if (options.contains(name))
            kept.insert(name, options[name]);
    }
    return kept;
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

static QSet<QString> pathsReadBy(Journal &journal, const StoredRun &run)
{
    const QDir workspace(run.summary.workspace);
    const auto relative = [&workspace](const QString &path) {
        return QDir::cleanPath(workspace.relativeFilePath(path));
    };
    QHash<QString, QJsonObject> arguments;
    QSet<QString> paths;
    QSet<QString> programs;
    for (const StoredEvent &event : run.events) {
        const QJsonObject &data = event.data;
        if (data.contains("args"))
            arguments.insert(event.effect(), data["args"].toObject());
        if (event.type != EventType::Result || data["rejected"].toBool())
            continue;
        const QJsonObject args = arguments.value(event.effect());
        const bool python = data["name"].toString().contains("python");
        if (python || data["ok"].toBool())
            (python ? programs : paths).insert(relative(args["filename"].toString()));
        // As the tools of MCP servers name it.
        if (data["ok"].toBool())
            paths.insert(relative(args["path"].toString()));
        for (const QString &path : pathsSpeltIn(args["command"].toString()))
            (path.endsWith(".py") || path.endsWith(".sh") ? programs : paths).insert(relative(path));
    }
    constexpr qsizetype longestProgram = qsizetype{256} * 1024;
    for (const StoredChange &change : run.changes) {
        if (!programs.contains(change.path))
            continue;
        const QByteArray code = journal.blob(change.state.hash).left(longestProgram);
        for (const QString &path : pathsSpeltIn(QString::fromUtf8(code)))
            paths.insert(relative(path));
    }
    return paths + programs;
}

static QSet<QString> pathsChangedBy(const StoredRun &run)
{
    QSet<qint64> byAgent;
    for (const StoredEvent &event : run.events) {
        if (event.type == EventType::Files && event.data["by"].toString() == "agent")
            byAgent.insert(event.seq);
    }
    QSet<QString> paths;
    for (const StoredChange &change : run.changes) {
        if (byAgent.contains(change.seq))
            paths.insert(change.path);
    }
    return paths;
}

QList<PackedFile> filesToPack(Journal &journal, const StoredRun &run, FileChoice choice)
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
        if (change.hasContent() && (use != Use::Other || choice == FileChoice::All))
            versions[{use, change.path}].insert(change.state.hash);
    }
    QList<PackedFile> files;
    for (const auto &[key, hashes] : versions.asKeyValueRange()) {
        PackedFile &file = files.emplace_back(PackedFile{.path = key.second, .use = key.first});
        for (const QByteArray &hash : std::as_const(hashes))
            file.bytes += journal.database()
                              .value("SELECT length(content) FROM blobs WHERE hash = ?", {hash})
                              .toLongLong();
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
        return !listed.contains(change.path) && (change.hasContent() || !folders.contains(change.path));
    });
}

static void redactEvents(StoredRun &run, const Redactor &redactor)
{
    run.summary.title = redactor.text(run.summary.title);
    run.summary.model = redactor.text(run.summary.model);
    for (StoredEvent &event : run.events) {
        if (event.data.contains("options"))
            event.data["options"] = portableOptions(event.data["options"].toObject());
        event.data = redactor.object(event.data);
        event.detail = redactor.object(event.detail);
    }
}

Result<Parcel> Parcel::pack(Journal &journal, const QString &run, FileChoice choice, const QStringList &keys)
{
    Parcel parcel{.run = StoredRun::read(journal, run)};
    parcel.files = filesToPack(journal, parcel.run, choice);
    if (totalBytesOf(parcel.files) > largestRunFile)
        return failure(tooLargeToExport());
    keepOnly(parcel.run, parcel.files, choice);

    const Redactor redactor(keys + keysInEnvironment() + keysNamedBy(parcel.run));
    redactEvents(parcel.run, redactor);
    for (PackedFile &file : parcel.files)
        file.path = redactor.text(file.path);
    QHash<QByteArray, QByteArray> cleanHashes;
    for (StoredChange &change : parcel.run.changes) {
        change.path = redactor.text(change.path);
        if (!change.hasContent())
            continue;
        QByteArray &clean = cleanHashes[change.state.hash];
        if (clean.isEmpty()) {
            const QByteArray content = redactor.bytes(journal.blob(change.state.hash));
            clean = QCryptographicHash::hash(content, QCryptographicHash::Sha256);
            parcel.blobs.insert(clean, content);
        }
        change.state.hash = clean;
    }
    return parcel;
}

} // namespace reins
