#include "engine/rewind/Rewind.h"

#include "engine/Engine.h"
#include "engine/rewind/ChangeText.h"
#include "engine/rewind/RewindPlan.h"
#include "engine/rewind/SnapshotBatch.h"
#include "engine/rewind/Versions.h"
#include "engine/run/InstructionTrust.h"
#include "engine/run/RunLog.h"
#include "journal/Journal.h"
#include "prompts/TemplateFolder.h"
#include "util/Json.h"
#include "util/Tr.h"
#include "workspace/WorkspaceLock.h"

namespace reins {

namespace {

using ChangeList = Result<QList<PathChange>>;

RunSummary rowOfRun(Journal &journal, const QString &run)
{
    journal.rowOf(run);
    return journal.runs(run).value(0);
}

ChangeList previewIn(Journal &journal, const QString &id, const RewindTarget &target)
{
    const RunSummary run = rowOfRun(journal, id);
    const Result<PresentHistory> now = historyUpToNow(journal, run);
    const Result<ChangeSet> plan =
        now ? planRewind(journal, run, now->history, now->findings, target) : failure(now.error());
    return plan ? ChangeList(plan->listed) : failure(plan.error());
}

Result<> checkStillPlanned(const ChangeSet &plan, const QList<PathChange> &chosen)
{
    for (const PathChange &shown : chosen) {
        const auto now = std::ranges::lower_bound(plan.listed, shown.path, {}, &PathChange::path);
        if (now == plan.listed.end() || now->path != shown.path || !areAlike(now->from, shown.from)
            || !areAlike(now->to, shown.to) || now->movedFrom != shown.movedFrom)
            return failure(Tr::tr("%1 has changed since the preview, so nothing was written. Look again.")
                               .arg(shown.path));
    }
    return {};
}

/// The paths that go back to a version of the agent's, and not to how it first found them.
QSet<QString> leftAsTheAgents(const FileHistory &history, const QList<PathChange> &changes, RewindScope scope)
{
    QSet<QString> paths;
    for (const PathChange &change : changes) {
        const QList<PathVersion> versions = history.value(change.path);
        const auto made = std::ranges::find_if(
            versions, [&change](const PathVersion &version) { return areAlike(version.state, change.to); });
        if (made == versions.end() ? scope == RewindScope::Fork || change.content
                                   : made->by == ChangedBy::Agent)
            paths.insert(change.path);
    }
    return paths;
}

/// Names are quoted, since the agent may have chosen them and this is said in the user's voice.
QString pathsForAgent(const QList<PathChange> &changes, const QString &kept)
{
    constexpr qsizetype mostNamed = 30;
    QStringList lines;
    for (const PathChange &change : changes.mid(0, mostNamed)) {
        lines.append("- " + QString::fromUtf8(toJsonText(change.path))
                     + (change.to.kind == FileState::Kind::Absent ? QString(" (removed)") : kept));
    }
    if (changes.size() > mostNamed)
        lines.append(QString("- and %1 more").arg(changes.size() - mostNamed));
    return lines.join('\n');
}

class Rewinder
{
public:
    Rewinder(RunLog &log, const RunSummary &run)
        : m_run(run)
        , m_log(log)
        , m_scanner(scannerFor(log.journal(), run, log.record()))
        , m_prompts(TemplateFolder(log.dataFolder()).path(), m_log.record().options.templates)
    {
    }

    Result<RewindOutcome> apply(const RewindTarget &target, const QList<PathChange> &chosen,
                                const QString &remark = {})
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
        // No snapshot says that a merged AGENTS.md has an agent's words in it.
        for (const PathChange &change : chosen) {
            if (change.content && change.path.endsWith(".md") && !journal.contents().size(change.to.hash))
                InstructionTrust(journal.folder()).noteWrittenByAgent(change.to.hash);
        }
        // Synced first, so that even a rewind that a crash cuts short can be undone.
        const QString told = QString(messageOn(target.scope, chosen) + u'\n' + remark).trimmed();
        m_log.appendSynced(MessageEvent{told, RewindDone{target.scope, target.step, paths}});
        const QMap<QString, QString> failed = carryOut(journal, m_run.workspace, changes);
        if (const QList<RefMove> refs = refMovesOf(changes.listed, failed); !refs.isEmpty())
            m_log.append(FilesEvent{.by = ChangedBy::Rewind, .refs = refs});
        if (const Result<> kept = snapshot(
                {.by = ChangedBy::Rewind, .stillChanged = leftAsTheAgents(history, chosen, target.scope)},
                history);
            !kept)
            return failure(kept.error());
        return conclude(chosen, failed);
    }

private:
    [[nodiscard]] QString messageOn(RewindScope scope, const QList<PathChange> &chosen) const
    {
        if (scope != RewindScope::Fork && scope != RewindScope::Changes)
            return m_prompts.render("history/rewound", {{"paths", pathsForAgent(chosen, " (restored)")}});
        return m_prompts.render(scope == RewindScope::Fork ? QString("history/fork-applied")
                                                           : QString("history/changes-undone"),
                                {{"paths", pathsForAgent(chosen, {})}});
    }

    Result<> snapshot(Authorship author, const FileHistory &history)
    {
        const Result<QList<FolderMove>> moves = scanWorkspace(m_scanner, m_run.workspace, history, author.by);
        if (!moves)
            return failure(moves.error());
        for (author.moves = *moves; m_scanner.hasQueued() || !author.moves.isEmpty(); author.moves.clear()) {
            const Result<SnapshotBatch> batch = readBatch(m_scanner, m_log.dataFolder(), author.by);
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
    RunLog &m_log;
    Scanner m_scanner;
    Prompts m_prompts;
};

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
        return Result<QString>(textOfChange(journal, rowOfRun(journal, run).workspace, change));
    });
}

QFuture<Result<RewindOutcome>> applyRewind(Engine &engine, const QString &run, const RewindTarget &target,
                                           const QList<PathChange> &chosen)
{
    return engine.inBackground([=, &engine](Journal &journal) -> Result<RewindOutcome> {
        const RunSummary summary = rowOfRun(journal, run);
        if (summary.status == RunStatus::Running)
            return failure(
                Tr::tr("The run is under way. Pause or stop it where it is running, and try again."));
        if (chosen.isEmpty())
            return RewindOutcome();
        if (const auto clash = std::ranges::find(chosen, true, &PathChange::conflicts);
            clash != chosen.end() && !target.conflicts)
            return failure(
                Tr::tr("You and the fork have both changed %1, so nothing was written.").arg(clash->path));
        const std::unique_ptr<WorkspaceLock> lock = WorkspaceLock::take(summary.workspace);
        if (!lock)
            return failure(Tr::tr("Another run is working in or around %1. Stop it, then rewind.")
                               .arg(summary.workspace));
        RunLog log(engine, journal, summary);
        return Rewinder(log, summary).apply(target, chosen);
    });
}

Result<RewindOutcome> applyRewindWithin(RunLog &log, const RewindTarget &target,
                                        const QList<PathChange> &chosen, const QString &remark)
{
    return chosen.isEmpty() ? RewindOutcome()
                            : Rewinder(log, rowOfRun(log.journal(), log.id())).apply(target, chosen, remark);
}

} // namespace reins
