#include "engine/fork/ForkFiles.h"

#include "engine/rewind/SnapshotBatch.h"
#include "engine/rewind/Versions.h"
#include "journal/FileHistory.h"
#include "util/Folders.h"
#include "util/Sha256.h"
#include "util/System.h"
#include "util/Tr.h"
#include "workspace/FolderCopy.h"
#include "workspace/GitRefs.h"
#include "workspace/Paths.h"
#include "workspace/Rebuildable.h"
#include "workspace/StagedFolder.h"

#include <QDir>

#include <cerrno>

namespace reins {

static bool hasFolderOf(const Manifest &files, const QString &path)
{
    return !path.contains(u'/') || files.value(path.section(u'/', 0, -2)).kind == FileState::Kind::Folder;
}

/// For each path that did not change while the run went on.
static void takeUsersVersions(Manifest &files, const FileHistory &history, const Manifest &present,
                              qint64 endSeq)
{
    for (const auto &[path, versions] : history.asKeyValueRange()) {
        if (std::ranges::any_of(versions, [endSeq](const PathVersion &version) {
                return version.by == ChangedBy::Agent || (version.seq > 0 && version.seq < endSeq);
            }))
            continue;
        if (const FileState state = present.value(path); state.kind == FileState::Kind::Absent)
            files.remove(path);
        else
            files.insert(path, state);
    }
}

Result<ForkFiles> ForkFiles::read(Journal &journal, const RunSummary &parent, const ForkSource &source,
                                  Others others)
{
    constexpr qsizetype mostBorrowed = 200;
    ForkFiles fork;
    fork.m_parentFolder = parent.workspace;
    fork.m_time = source.time;
    fork.m_gitHead = source.gitHead;
    fork.m_present = journal.manifest(parent.id);
    Scanner scanner(parent.workspace, fork.m_present, source.options.lineage.borrowed, source.movedFolders);
    // A parent whose folder has gone still has its snapshots.
    const bool isThere = scanner.scanAll({}).has_value();
    Manifest unreached;
    while (isThere && (!source.hasAllFiles || others == Others::AsTheyAreNow) && scanner.hasQueued()) {
        const Result<SnapshotBatch> batch = readBatch(scanner, journal.folder(), ChangedBy::User);
        if (!batch)
            return failure(batch.error());
        fork.m_pin = fork.m_pin ? fork.m_pin : batch->pin;
        for (const FileChange &change : batch->changes) {
            unreached.insert(change.path, change.state);
            if (change.content)
                fork.m_smallContents.insert(change.state.hash, *change.content);
        }
    }
    // This is read last, since a parent that is running may have gone on to change what the scan saw.
    const FileHistory history = readFileHistory(journal, parent.id);
    fork.m_files = filesAfter(history, source.lastSeq);
    if (others == Others::AsTheyAreNow) {
        Manifest present = fork.m_present;
        present.insert(unreached);
        takeUsersVersions(fork.m_files, history, present,
                          journal.events(parent.id, 0, {EventType::End}).value(0).seq);
    }
    unreached.removeIf([&history](const Manifest::iterator &file) {
        return history.contains(file.key()) || file->kind == FileState::Kind::Absent;
    });
    fork.m_present.insert(unreached);
    fork.m_files.insert(unreached);

    const ScanFindings findings = scanner.findings();
    for (const QString &git : findings.repositories) {
        const qint64 made = QFileInfo(parent.workspace + u'/' + git).birthTime().toMSecsSinceEpoch();
        if (hasFolderOf(fork.m_files, git) && (made <= source.time || made > source.lastTime))
            fork.m_repositories.append(git);
    }
    Lineage &lineage = fork.m_lineage;
    lineage.ancestors = QStringList(parent.workspace) + source.options.lineage.ancestors;
    lineage.borrowed = (isThere ? findings.rebuildable.values() : source.options.lineage.borrowed);
    lineage.borrowed.removeIf([&fork](const QString &path) {
        return !holdsDependencies(path) || !hasFolderOf(fork.m_files, path) || fork.m_files.contains(path);
    });
    lineage.borrowed.sort();
    lineage.borrowed = lineage.borrowed.mid(0, mostBorrowed);
    return fork;
}

QStringList ForkFiles::editedSince(const QStringList &paths) const
{
    QStringList edited;
    for (const QString &named : paths) {
        const QString path = QDir::cleanPath(QDir(m_parentFolder).relativeFilePath(named));
        QFile file(m_parentFolder + u'/' + path);
        if (m_files.value(path).kind == FileState::Kind::File && QFileInfo(file).isFile()
            && file.size() <= largestDiffed && file.open(QIODevice::ReadOnly)
            && Sha256::of(file.readAll()) != m_files.value(path).hash)
            edited.append(path);
    }
    return edited;
}

/// No snapshot holds it, but the parent's workspace may still have it as it was.
bool ForkFiles::copyUnkept(const QString &path, const QString &folder) const
{
    const QFileInfo original(m_parentFolder + '/' + path);
    return isPlainlyWithin(m_parentFolder, path) && isPlainlyWithin(folder, path) && original.isFile()
           && original.metadataChangeTime().toMSecsSinceEpoch() <= m_time
           && original.size() < freeBytesAt(folder) && copyTree(original.filePath(), folder + '/' + path);
}

/// A large file that the parent still has can share its blocks.
bool ForkFiles::cloneFromParent(const QString &path, const FileState &state, QFileDevice &target) const
{
    const FileState present = m_present.value(path);
    QFile original(m_parentFolder + u'/' + path);
    const auto isAsWanted = [&] {
        return present.hash == state.hash && Scanner::isUnchanged(original.fileName(), present);
    };
    if (!isAsWanted() || original.size() <= FileChange::largestContent || !original.open(QIODevice::ReadOnly)
        || bytesOnDisk(original) < original.size() / 2)
        return false;
    if (copyFileBytes(original, target) && isAsWanted())
        return true;
    target.resize(0);
    target.seek(0);
    return false;
}

/// Its scripts name the path at which it was made.
static bool isPartOfEnvironment(const QString &folder)
{
    return std::ranges::any_of(QStringList{"/pyvenv.cfg", "/conda-meta"}, [&folder](const QString &marker) {
        return QFileInfo::exists(folder + marker)
               || (!folder.endsWith("/node_modules") && QFileInfo::exists(folder + "/.." + marker));
    });
}

Result<QStringList> ForkFiles::lendFolders(const QString &folder, bool sandboxed) const
{
    QStringList missing;
    for (const QString &path : m_lineage.borrowed) {
        if (!isPlainlyWithin(folder, path) || !QDir(folder).mkpath(path)) {
            missing.append(Tr::tr("%1: the folder cannot be made.").arg(path));
        } else if (!sandboxed && isPartOfEnvironment(m_lineage.ancestors.last() + u'/' + path)) {
            missing.append(
                Tr::tr("%1: outside the sandbox, a virtual environment would work on the parent's folder.")
                    .arg(path));
        } else if (!sandboxed) {
            for (const QString &ancestor : m_lineage.ancestors) {
                if (const Result<> copied = isPlainlyWithin(ancestor, path)
                                                ? copyTree(ancestor + u'/' + path, folder + u'/' + path)
                                                : Result<>();
                    !copied)
                    return failure(copied.error());
            }
        }
    }
    return missing;
}

/// The copy has the commits that were made since, and a program that runs again must not see them.
static Result<> restoreGitHead(const QString &folder, const QJsonObject &head)
{
    const QMap<QString, QString> present = refsOf(folder);
    QList<RefMove> moves;
    for (auto ref = head.begin(); ref != head.end(); ++ref) {
        if (present.value(ref.key()) != ref->toString())
            moves.append({.name = ref.key(), .before = present.value(ref.key()), .after = ref->toString()});
    }
    return present.isEmpty() || moves.isEmpty() ? Result<>() : moveRefs(folder, moves);
}

Result<QStringList> ForkFiles::writeTo(Journal &journal, const QString &folder, bool sandboxed) const
{
    const ContentSource stored = storedContents(journal);
    const auto read = [&](const QByteArray &hash) {
        return m_smallContents.contains(hash) ? m_smallContents[hash] : stored.read(hash);
    };
    const auto copy = [&](const QString &path, const FileState &state, QFileDevice &target) {
        if (m_smallContents.contains(state.hash))
            return target.write(read(state.hash)) == read(state.hash).size()
                       ? Result<>()
                       : failure(qt_error_string(errno));
        return cloneFromParent(path, state, target) ? Result<>() : stored.copy(path, state, target);
    };
    QStringList missing;
    const QMap<QString, QString> failed = restorePaths(folder, m_files, {read, copy});
    for (const auto &[path, problem] : failed.asKeyValueRange()) {
        if (m_files.value(path).kind != FileState::Kind::Skipped)
            return failure(problem);
        if (!copyUnkept(path, folder))
            missing.append(problem);
    }
    for (const QString &git : m_repositories) {
        if (const Result<> copied = copyRepository(m_parentFolder, folder, git); !copied)
            return failure(copied.error());
    }
    if (const Result<> restored = m_gitHead.isEmpty() ? Result<>() : restoreGitHead(folder, m_gitHead);
        !restored)
        missing.append(restored.error());
    const Result<QStringList> notLent = lendFolders(folder, sandboxed);
    return notLent ? Result<QStringList>(missing + *notLent) : notLent;
}

Result<> reopenWorkspace(Journal &journal, const RunSummary &run)
{
    const QString trials = realPath(journal.folder() + "/trials", QDir::currentPath()).value_or(QString());
    if (!isWithin(run.workspace, trials)
        || (QFileInfo::exists(run.workspace) && !StagedFolder::isAbandoned(run.workspace)))
        return {};
    RunState record;
    for (const Event &event : journal.events(run.id, 0, RunState::optionEvents()))
        record.apply(event);
    QDir().mkpath(run.workspace);
    const Result<std::unique_ptr<StagedFolder>> staged = StagedFolder::begin(run.workspace);
    if (!staged)
        return failure(staged.error());
    const QString folder = (*staged)->path();
    Manifest files = journal.manifest(run.id);
    files.removeIf([](const Manifest::iterator &file) { return file->kind == FileState::Kind::Skipped; });
    const QMap<QString, QString> failed = restorePaths(folder, files, storedContents(journal));
    const Lineage &lineage = record.options.lineage;
    Result<> filled = failed.isEmpty() ? Result<>() : failure(failed.first());
    if (filled && !lineage.ancestors.isEmpty())
        filled = copyRepository(lineage.ancestors.first(), folder, ".git");
    for (const QString &path : lineage.borrowed) {
        if (isPlainlyWithin(folder, path))
            QDir(folder).mkpath(path);
    }
    if (filled)
        return (*staged)->commit();
    removeTree(run.workspace);
    return filled;
}

} // namespace reins
