#include "engine/rewind/Rewind.h"

#include "engine/Engine.h"
#include "engine/fork/ForkFiles.h"
#include "engine/rewind/RewindPlan.h"
#include "engine/rewind/SnapshotBatch.h"
#include "engine/run/RunLog.h"
#include "journal/Journal.h"
#include "projection/Presenter.h"
#include "prompts/TemplateFolder.h"
#include "util/Json.h"
#include "util/Sha256.h"
#include "util/Tr.h"
#include "workspace/SecretSearch.h"
#include "workspace/WorkspaceLock.h"

namespace reins {

namespace {

using ChangeList = Result<QList<PathChange>>;

RunSummary rowOfRun(Journal &journal, const QString &run)
{
    journal.rowOf(run);
    return journal.runs(run).value(0);
}

/// The paths of the history count too where they lie in a rebuildable folder.
Result<QList<FolderMove>> scanWorkspace(Scanner &scanner, const QString &root, const FileHistory &history,
                                        ChangedBy by = ChangedBy::User)
{
    Result<QList<FolderMove>> moves =
        by == ChangedBy::User ? Result<QList<FolderMove>>() : scanner.scanAllForMoves();
    if (!moves || (by == ChangedBy::User && !scanner.scanAll({}))) {
        return failure(Tr::tr("The workspace %1 has gone or cannot be read. Make an empty folder there, and "
                              "rewind to fill it.")
                           .arg(root));
    }
    scanner.scanUnentered(history.keys());
    return moves;
}

ChangeList previewIn(Journal &journal, const QString &id, const RewindTarget &target)
{
    const RunSummary run = rowOfRun(journal, id);
    if (const Result<> opened = reopenWorkspace(journal, run); !opened)
        return failure(opened.error());
    RunState record;
    for (const Event &event : journal.events(id))
        record.apply(event);
    FileHistory history = readFileHistory(journal, id);
    Scanner scanner = scannerFor(journal, run, record);
    if (const auto scanned = scanWorkspace(scanner, run.workspace, history); !scanned)
        return failure(scanned.error());
    while (scanner.hasQueued()) {
        for (const FileChange &change : previewBatch(scanner, journal.folder())) {
            addVersion(
                history[change.path],
                {std::numeric_limits<qint64>::max(), record.finishedSteps + 1, ChangedBy::User, change.state},
                isBaseline(change, record));
        }
    }
    const Result<ChangeSet> plan = planRewind(journal, run, history, scanner.findings(), target);
    return plan ? ChangeList(plan->listed) : failure(plan.error());
}

Result<> checkStillPlanned(const ChangeSet &plan, const QList<PathChange> &chosen)
{
    for (const PathChange &shown : chosen) {
        const auto now = std::ranges::lower_bound(plan.listed, shown.path, {}, &PathChange::path);
        if (now == plan.listed.end() || now->path != shown.path || !areAlike(now->from, shown.from)
            || !areAlike(now->to, shown.to) || now->movedFrom != shown.movedFrom)
            return failure(Tr::tr("%1 has changed since the preview, so nothing was rewound. Look again.")
                               .arg(shown.path));
    }
    return {};
}

/// The paths that go back to a version of the agent's, and not to how it first found them.
QSet<QString> leftAsTheAgents(const FileHistory &history, const QList<PathChange> &changes)
{
    QSet<QString> paths;
    for (const PathChange &change : changes) {
        const QList<PathVersion> versions = history.value(change.path);
        const auto made = std::ranges::find_if(
            versions, [&change](const PathVersion &version) { return areAlike(version.state, change.to); });
        if (made != versions.end() && made->by == ChangedBy::Agent)
            paths.insert(change.path);
    }
    return paths;
}

/// Names are quoted, since the agent may have chosen them and this is said in the user's voice.
QString pathsForAgent(const QList<PathChange> &changes)
{
    constexpr qsizetype mostNamed = 30;
    QStringList lines;
    for (const PathChange &change : changes.mid(0, mostNamed)) {
        lines.append(
            "- " + QString::fromUtf8(toJsonText(change.path))
            + (change.to.kind == FileState::Kind::Absent ? QString(" (removed)") : QString(" (restored)")));
    }
    if (changes.size() > mostNamed)
        lines.append(QString("- and %1 more").arg(changes.size() - mostNamed));
    return lines.join('\n');
}

class Rewinder
{
public:
    Rewinder(Engine &engine, Journal &journal, const RunSummary &run)
        : m_run(run)
        , m_log(engine, journal, run)
        , m_scanner(scannerFor(journal, run, m_log.record()))
        , m_prompts(TemplateFolder(engine.dataFolder()).path(), m_log.record().options.templates)
    {
    }

    Result<RewindOutcome> apply(const RewindTarget &target, const QList<PathChange> &chosen)
    {
        Journal &journal = m_log.journal();
        if (const Result<> kept = snapshot({.isUnknown = m_log.record().codeMayHaveActed()},
                                           readFileHistory(journal, m_run.id));
            !kept)
            return failure(kept.error());
        const FileHistory history = readFileHistory(journal, m_run.id);
        const Result<ChangeSet> plan = planRewind(journal, m_run, history, m_scanner.findings(), target);
        if (const Result<> planned = plan ? checkStillPlanned(*plan, chosen) : failure(plan.error());
            !planned)
            return failure(planned.error());

        const ChangeSet changes = chosenPart(*plan, chosen);
        QStringList paths;
        for (const PathChange &change : changes.listed + changes.folders) {
            if (!change.ref)
                paths.append(change.path);
        }
        // Synced first, so that even a rewind that a crash cuts short can be undone.
        const QString told = m_prompts.render("history/rewound", {{"paths", pathsForAgent(chosen)}});
        m_log.writer().appendSynced(MessageEvent{told, RewindDone{target.scope, target.step, paths}});
        const QMap<QString, QString> failed = carryOut(journal, m_run.workspace, changes);
        if (const QList<RefMove> refs = refMovesOf(changes.listed, failed); !refs.isEmpty())
            m_log.writer().append(FilesEvent{.by = ChangedBy::Rewind, .refs = refs});
        if (const Result<> kept = snapshot(
                {.by = ChangedBy::Rewind, .stillChanged = leftAsTheAgents(history, chosen)}, history);
            !kept)
            return failure(kept.error());
        return conclude(chosen, failed);
    }

private:
    Result<> snapshot(Authorship author, const FileHistory &history)
    {
        const Result<QList<FolderMove>> moves = scanWorkspace(m_scanner, m_run.workspace, history, author.by);
        if (!moves)
            return failure(moves.error());
        for (author.moves = *moves; m_scanner.hasQueued() || !author.moves.isEmpty(); author.moves.clear()) {
            const Result<SnapshotBatch> batch = readBatch(m_scanner, m_log.journal().folder(), author.by);
            if (!batch)
                return failure(batch.error());
            recordBatch(m_log, batch->changes, author);
        }
        recordWholeScan(m_log);
        return {};
    }

    RewindOutcome conclude(const QList<PathChange> &chosen, const QMap<QString, QString> &failed)
    {
        constexpr qsizetype mostNamed = 10;
        RewindOutcome outcome{.problems = failed.values()};
        for (const PathChange &change : chosen) {
            if (!failed.contains(change.path))
                outcome.restored.append(change.path);
        }
        const QJsonArray left = QJsonArray::fromStringList(failed.keys().mid(0, mostNamed));
        if (!left.isEmpty())
            m_log.addMessage(
                {m_prompts.render("history/not-rewound", {{"paths", QString::fromUtf8(toJsonText(left))}})});
        m_log.setStatus(m_run.status);
        return outcome;
    }

    RunSummary m_run;
    RunLog m_log;
    Scanner m_scanner;
    Prompts m_prompts;
};

constexpr int largestDiffedMiB = 4;
constexpr qint64 largestDiffed = qint64{largestDiffedMiB} * 1024 * 1024;

struct VersionBytes
{
    qint64 size = 0;
    /// Empty if it is too large for a diff.
    QByteArray bytes;
};

/// What is on disk and in no snapshot yet is read from there.
std::optional<VersionBytes> bytesOfVersion(Journal &journal, const QString &root, const QString &path,
                                           const FileState &state)
{
    if (state.kind == FileState::Kind::Absent || state.kind == FileState::Kind::Folder)
        return VersionBytes();
    if (const std::optional<qint64> size = journal.contents().size(state.hash))
        return VersionBytes{*size,
                            *size > largestDiffed ? QByteArray() : journal.contents().read(state.hash)};
    VersionBytes large;
    const auto read = [&](QIODevice &file, bool /*hasEarlierVersion*/) {
        large = {file.size(), file.size() > largestDiffed ? QByteArray() : file.readAll()};
        return std::optional(large.size > largestDiffed ? state.hash : Sha256::of(large.bytes));
    };
    Scanner scanner(root, {});
    for (scanner.scanPath(path); scanner.hasQueued();) {
        for (const FileChange &found : scanner.takeChanges(read)) {
            if (found.path == path && found.state.hasContent() && found.state.hash == state.hash)
                return found.content ? VersionBytes{found.content->size(), *found.content} : large;
        }
    }
    return std::nullopt;
}

/// A file is a file, whether or not a copy of it is kept.
FileState::Kind plainKindOf(const FileState &state)
{
    return state.kind == FileState::Kind::Skipped ? FileState::Kind::File : state.kind;
}

bool isExecutableFile(const FileState &state)
{
    constexpr int ownerMayRun = 0100;
    return state.kind == FileState::Kind::File && (state.mode & ownerMayRun) != 0;
}

QString removalText(const FileState &state)
{
    if (state.kind == FileState::Kind::Absent)
        return {};
    if (state.kind == FileState::Kind::Folder)
        return Tr::tr("The folder is removed.\n");
    return state.kind == FileState::Kind::Link ? Tr::tr("The symbolic link is removed.\n")
                                               : Tr::tr("The file is removed.\n");
}

QString creationText(const FileState &state)
{
    if (state.kind == FileState::Kind::Absent)
        return {};
    if (state.kind == FileState::Kind::Folder)
        return Tr::tr("A folder is created.\n");
    if (state.kind == FileState::Kind::Link)
        return Tr::tr("A symbolic link is created.\n");
    return isExecutableFile(state) ? Tr::tr("An executable file is created.\n")
                                   : Tr::tr("A file is created.\n");
}

/// What a diff does not show.
QString remarkOnChange(const FileState &from, const FileState &to)
{
    if (plainKindOf(from) != plainKindOf(to))
        return removalText(from) + creationText(to);
    if (from.kind != to.kind || from.mode == to.mode)
        return {};
    QString sentence = Tr::tr("Its permissions change from %1 to %2.\n");
    if (isExecutableFile(from) != isExecutableFile(to)) {
        sentence = isExecutableFile(to) ? Tr::tr("It becomes executable: permissions %1 to %2.\n")
                                        : Tr::tr("It is no longer executable: permissions %1 to %2.\n");
    }
    return sentence.arg(QString::number(from.mode, 8), QString::number(to.mode, 8));
}

QString diffOfChange(Journal &journal, const QString &root, const PathChange &change)
{
    const std::optional<VersionBytes> from = bytesOfVersion(journal, root, change.path, change.from);
    const std::optional<VersionBytes> to = bytesOfVersion(journal, root, change.path, change.to);
    if (!from || !to)
        return Tr::tr("There is no copy to compare.\n");
    if (std::max(from->size, to->size) > largestDiffed)
        return Tr::tr("From %L1 to %L2 bytes. No diff is made above %3 MiB.\n")
            .arg(from->size)
            .arg(to->size)
            .arg(largestDiffedMiB);
    return diffWithoutSecrets(from->bytes, to->bytes, change.path);
}

} // namespace

QFuture<ChangeList> stepChanges(Engine &engine, const QString &run, int step)
{
    return engine.inBackground([=](Journal &journal) {
        return ChangeList(changesOfStep(readFileHistory(journal, run), step).listed);
    });
}

QFuture<ChangeList> previewRewind(Engine &engine, const QString &run, const RewindTarget &target)
{
    return engine.inBackground([=](Journal &journal) { return previewIn(journal, run, target); });
}

QFuture<Result<QString>> describePathChange(Engine &engine, const QString &run, const PathChange &change)
{
    return engine.inBackground([=](Journal &journal) {
        if (change.ref)
            return Result<QString>(refMoveText(*change.ref) + u'\n');
        if (!change.movedFrom.isEmpty())
            return Result<QString>(
                Tr::tr("It is moved back from %1, with all that it holds.\n").arg(change.movedFrom));
        const QString diff = diffOfChange(journal, rowOfRun(journal, run).workspace, change);
        return Result<QString>(remarkOnChange(change.from, change.to) + diff);
    });
}

QFuture<Result<RewindOutcome>> applyRewind(Engine &engine, const QString &run, const RewindTarget &target,
                                           const QList<PathChange> &chosen)
{
    return engine.inBackground([=, &engine](Journal &journal) -> Result<RewindOutcome> {
        const RunSummary summary = rowOfRun(journal, run);
        if (summary.status == RunStatus::Running)
            return failure(
                Tr::tr("The run is under way. Pause or stop it where it is running, then rewind."));
        if (chosen.isEmpty())
            return RewindOutcome();
        const std::unique_ptr<WorkspaceLock> lock = WorkspaceLock::take(summary.workspace);
        if (!lock)
            return failure(Tr::tr("Another run is working in or around %1. Stop it, then rewind.")
                               .arg(summary.workspace));
        return Rewinder(engine, journal, summary).apply(target, chosen);
    });
}

} // namespace reins
