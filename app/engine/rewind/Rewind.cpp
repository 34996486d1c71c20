#include "engine/rewind/Rewind.h"

#include "engine/Engine.h"
#include "engine/rewind/RewindPlan.h"
#include "journal/Journal.h"
#include "prompts/TemplateFolder.h"
#include "util/Json.h"
#include "util/Tr.h"
#include "workspace/Diff.h"
#include "workspace/Restore.h"

namespace reins {

namespace {

using ChangeList = Result<QList<PathChange>>;

RunSummary rowOfRun(Journal &journal, const QString &run)
{
    journal.rowOf(run);
    return journal.runs(run).value(0);
}

/// Hands over what has changed, a batch at a time.
Result<> scanWorkspace(Scanner &scanner, const QString &root,
                       const std::function<void(const QList<FileChange> &)> &take)
{
    if (!scanner.scanAll({})) {
        return failure(Tr::tr("The workspace %1 has gone or cannot be read. Make an empty folder there, and "
                              "rewind to fill it.")
                           .arg(root));
    }
    while (scanner.hasQueued()) {
        if (const QList<FileChange> changes = scanner.takeChanges(); !changes.isEmpty())
            take(changes);
    }
    return {};
}

/// After a crash, what is new in the workspace may be the last command's work.
ChangedBy authorOfUnseen(const RunState &record)
{
    return record.commandActedLast ? ChangedBy::Agent : ChangedBy::User;
}

ChangeList previewIn(Journal &journal, const QString &id, const RewindTarget &target)
{
    const RunSummary run = rowOfRun(journal, id);
    RunState record;
    for (const Event &event : journal.events(id))
        record.apply(event);
    FileHistory history = readFileHistory(journal, id);
    Scanner scanner(run.workspace, journal.manifest(id));
    const Result<> scanned = scanWorkspace(scanner, run.workspace, [&](const QList<FileChange> &changes) {
        for (const FileChange &change : changes) {
            history[change.path].append({std::numeric_limits<qint64>::max(), record.finishedSteps + 1,
                                         authorOfUnseen(record), change.state});
        }
    });
    if (!scanned)
        return failure(scanned.error());
    const Result<ChangeSet> plan = planRewind(journal, run, history, target);
    return plan ? ChangeList(plan->listed) : failure(plan.error());
}

/// The chosen changes with the folders that they need or leave empty.
ChangeList stillPlanned(const ChangeSet &plan, const QList<PathChange> &chosen)
{
    QList<PathChange> changes;
    QSet<QString> above;
    for (const PathChange &shown : chosen) {
        const auto now = std::ranges::lower_bound(plan.listed, shown.path, {}, &PathChange::path);
        if (now == plan.listed.end() || now->path != shown.path || !areAlike(now->from, shown.from)
            || !areAlike(now->to, shown.to))
            return failure(Tr::tr("%1 has changed since the preview, so nothing was rewound. Look again.")
                               .arg(shown.path));
        changes.append(*now);
        for (const QString &folder : foldersAbove(shown.path))
            above.insert(folder);
    }
    for (const PathChange &folder : plan.folders) {
        if (above.contains(folder.path))
            changes.append(folder);
    }
    return changes;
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
        , m_scanner(run.workspace, journal.manifest(run.id))
        , m_prompts(TemplateFolder(engine.dataFolder()).path(), m_log.record().options.templates)
    {
    }

    Result<RewindOutcome> apply(const RewindTarget &target, const QList<PathChange> &chosen)
    {
        if (const Result<> kept = snapshot(authorOfUnseen(m_log.record())); !kept)
            return failure(kept.error());
        Journal &journal = m_log.journal();
        const Result<ChangeSet> plan = planRewind(journal, m_run, readFileHistory(journal, m_run.id), target);
        const ChangeList changes = plan ? stillPlanned(*plan, chosen) : failure(plan.error());
        if (!changes)
            return failure(changes.error());

        Manifest wanted;
        for (const PathChange &change : *changes)
            wanted.insert(change.path, change.to);
        // Synced first, so that even a rewind that a crash cuts short can be undone.
        const QString told = m_prompts.render("history/rewound", {{"paths", pathsForAgent(chosen)}});
        m_log.writer().appendSynced(MessageEvent{told, RewindDone{target.scope, target.step, wanted.keys()}});
        const QMap<QString, QString> failed = restorePaths(
            m_run.workspace, wanted, [&journal](const QByteArray &hash) { return journal.blob(hash); });
        if (const Result<> kept = snapshot(ChangedBy::Rewind); !kept)
            return failure(kept.error());
        return conclude(chosen, failed);
    }

private:
    Result<> snapshot(ChangedBy by)
    {
        return scanWorkspace(m_scanner, m_run.workspace, [this, by](const QList<FileChange> &changes) {
            m_log.writer().appendFiles(describeSnapshot(by, changes), changes);
        });
    }

    /// A folder that went along may have been kept by a file that was not chosen, which is no problem.
    RewindOutcome conclude(const QList<PathChange> &chosen, const QMap<QString, QString> &failed)
    {
        constexpr qsizetype mostNamed = 10;
        RewindOutcome outcome;
        QJsonArray left;
        for (const PathChange &change : chosen) {
            if (!failed.contains(change.path)) {
                outcome.restored.append(change.path);
                continue;
            }
            outcome.problems.append(failed.value(change.path));
            if (left.size() < mostNamed)
                left.append(change.path);
        }
        if (!left.isEmpty())
            m_log.addMessage(
                m_prompts.render("history/not-rewound", {{"paths", QString::fromUtf8(toJsonText(left))}}));
        m_log.setStatus(m_run.status);
        return outcome;
    }

    RunSummary m_run;
    RunLog m_log;
    Scanner m_scanner;
    Prompts m_prompts;
};

/// What is on disk and in no snapshot yet is read from there.
std::optional<QByteArray> bytesOfVersion(Journal &journal, const QString &root, const QString &path,
                                         const FileState &state)
{
    if (state.kind == FileState::Kind::Absent || state.kind == FileState::Kind::Folder)
        return QByteArray();
    if (QByteArray kept = journal.blob(state.hash); isContentOf(state, kept))
        return kept;
    Scanner scanner(root, {});
    for (scanner.scanPath(path); scanner.hasQueued();) {
        for (const FileChange &found : scanner.takeChanges()) {
            if (found.path == path && isContentOf(state, found.content))
                return found.content;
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
    constexpr int largestDiffedMiB = 4;
    const std::optional<QByteArray> from = bytesOfVersion(journal, root, change.path, change.from);
    const std::optional<QByteArray> to = bytesOfVersion(journal, root, change.path, change.to);
    if (!from || !to)
        return Tr::tr("There is no copy to compare.\n");
    if (std::max(from->size(), to->size()) > qsizetype{largestDiffedMiB} * 1024 * 1024)
        return Tr::tr("From %L1 to %L2 bytes. No diff is made above %3 MiB.\n")
            .arg(from->size())
            .arg(to->size())
            .arg(largestDiffedMiB);
    return unifiedDiff(*from, *to, change.path);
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
        const std::unique_ptr<QLockFile> lock = lockWorkspace(journal, summary.workspace);
        if (!lock)
            return failure(
                Tr::tr("Another run is working in %1. Stop it, then rewind.").arg(summary.workspace));
        return Rewinder(engine, journal, summary).apply(target, chosen);
    });
}

} // namespace reins
