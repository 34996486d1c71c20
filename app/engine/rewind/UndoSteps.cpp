#include "engine/rewind/UndoSteps.h"

#include "engine/Engine.h"
#include "engine/rewind/RewindPlan.h"
#include "journal/OwnJournal.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins {

namespace {

struct UndoPlan
{
    ChangeSet changes;
    bool userHasFiles = false;
};

QString someOf(const QStringList &lines)
{
    constexpr qsizetype mostListed = 10;
    return lines.mid(0, mostListed).join(u'\n') + (lines.size() > mostListed ? QString("\n…") : QString());
}

QStringList pathsOf(const QList<PathChange> &changes)
{
    QStringList paths;
    std::ranges::transform(changes, std::back_inserter(paths), &PathChange::path);
    return paths;
}

Task<UndoPlan> planUndo(RunContext &run, Snapshots &snapshots, int firstStep)
{
    co_await snapshots.take(ChangedBy::User, Touches::AnyFile);
    run.log.commit();
    const auto plan = [summary = RunSummary{.id = run.log.id(), .workspace = run.plan.workspace.root()},
                       findings = snapshots.findings(), firstStep](Journal &journal) -> Result<UndoPlan> {
        const FileHistory history = readFileHistory(journal, summary.id);
        const Result<ChangeSet> changes =
            planRewind(journal, summary, history, findings,
                       {.scope = RewindScope::Step, .step = firstStep, .andLater = true});
        if (!changes)
            return failure(changes.error());
        return UndoPlan{*changes, std::ranges::any_of(history, [](const QList<PathVersion> &versions) {
                            return versions.first().by == ChangedBy::User;
                        })};
    };
    Result<UndoPlan> planned = co_await withOwnJournal(run.engine.dataFolder(), plan);
    if (!planned)
        throw StorageError(planned.error());
    co_return std::move(*planned);
}

QList<PathChange> safeChangesOf(const UndoPlan &plan)
{
    QList<PathChange> safe;
    std::ranges::copy_if(plan.changes.listed, std::back_inserter(safe), &PathChange::isSafe);
    return safe;
}

/// What the user saves while a command runs cannot be told from that command's work.
Task<bool> userAgrees(RunContext &run, EffectKey effect, QStringList paths)
{
    if (const auto earlier = run.recorded(effect).latest<AnswerEvent>())
        co_return earlier->choice == "undo";
    const Consultation question{.topic = "undo",
                                .question = Tr::tr("Undo what the failed episode changed? If you saved one "
                                                   "of these files while its commands ran, "
                                                   "that is undone too.\n%1")
                                                .arg(someOf(paths)),
                                .choices = {{"undo", Tr::tr("Undo")}, {"keep", Tr::tr("Keep")}},
                                .skippable = true};
    const AnswerEvent answer = co_await run.consult(effect, question);
    co_return answer.choice == "undo";
}

/// After a crash halfway, what the undo itself did passes for the user's edit.
QList<PathChange> restOfPlan(const UndoPlan &plan, const QStringList &paths)
{
    QList<PathChange> rest = plan.changes.listed;
    rest.removeIf([planned = QSet<QString>(paths.begin(), paths.end())](const PathChange &change) {
        const bool halfDone = change.from.kind == FileState::Kind::Absent
                              || (change.from.kind == change.to.kind && change.from.hash == change.to.hash);
        return !planned.contains(change.path) || !(change.isSafe() || halfDone);
    });
    return rest;
}

} // namespace

Task<std::optional<QStringList>> undoSteps(RunContext &run, Snapshots &snapshots, EffectKey effect,
                                           int firstStep)
{
    UndoPlan plan = co_await planUndo(run, snapshots, firstStep);
    const EffectKey planKey(effect.text() + "-plan");
    if (!run.recorded(planKey).find(EventType::Value)) {
        const QStringList proposed = pathsOf(safeChangesOf(plan));
        if (plan.userHasFiles && !proposed.isEmpty() && !run.plan.workspace.isInDataFolder()) {
            if (!co_await userAgrees(run, EffectKey(effect.text() + "-choice"), proposed))
                co_return std::nullopt;
            plan = co_await planUndo(run, snapshots, firstStep);
        }
        run.log.appendSynced(ValueEvent{QJsonArray::fromStringList(pathsOf(safeChangesOf(plan)))}, planKey);
    }
    const ChangeSet changes = chosenPart(
        plan.changes, restOfPlan(plan, toStringList(run.recorded(planKey).latest<ValueEvent>()->value)));
    const auto restore = [&changes, root = run.plan.workspace.root()](Journal &journal) {
        return Result<QMap<QString, QString>>(carryOut(journal, root, changes));
    };
    const auto failed = co_await withOwnJournal(run.engine.dataFolder(), restore);
    if (!failed)
        throw StorageError(failed.error());

    if (const QList<RefMove> refs = refMovesOf(changes.listed, *failed); !refs.isEmpty())
        run.append(FilesEvent{.by = ChangedBy::Agent, .refs = refs}, {});
    QStringList problems = failed->values();
    for (const PathChange &change : std::as_const(plan.changes.listed)) {
        if (change.isImpossible() || change.isFinal())
            problems.append(change.path + ": " + change.warning());
    }
    if (!problems.isEmpty() && !run.recorded(effect).find(EventType::Note))
        run.append(Note::warning(Tr::tr("Some changes could not be undone:\n%1").arg(someOf(problems))),
                   effect);
    co_await snapshots.take(ChangedBy::Agent, Touches::AnyFile);
    QStringList restored = pathsOf(changes.listed);
    restored.removeIf([&failed](const QString &path) { return failed->contains(path); });
    co_return restored;
}

} // namespace reins
