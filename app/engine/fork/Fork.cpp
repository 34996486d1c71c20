#include "engine/fork/Fork.h"

#include "engine/Engine.h"
#include "engine/EngineThread.h"
#include "engine/fork/ForkFiles.h"
#include "engine/fork/ForkSource.h"
#include "engine/program/ProgramPlan.h"
#include "engine/program/StoredReplies.h"
#include "journal/OwnJournal.h"
#include "journal/RunCopy.h"
#include "sandbox/Sandbox.h"
#include "util/Tr.h"
#include "workspace/StagedFolder.h"

#include <QDir>
#include <QUuid>

namespace reins {

namespace {

/// What is read from the parent before anything is made.
struct ForkOrigin
{
    RunSummary parent;
    ForkSource source;
    ForkFiles files;
    /// For a recording of another program.
    Playback playback;
};

/// A fork that has been checked, and has a workspace that is still empty.
struct PlannedFork
{
    RunSummary summary;
    RunPlan plan;
    QList<Event> opening;
};

Result<> checkForkWorkspace(const QString &folder, const QStringList &ancestors)
{
    if (folder.isEmpty())
        return {};
    const QString real = realPath(folder, QDir::currentPath()).value_or(folder);
    for (const QString &ancestor : ancestors) {
        if (isWithin(real, ancestor))
            return failure(Tr::tr("A fork needs a workspace of its own, outside %1.").arg(ancestor));
    }
    if (!StagedFolder::isEmpty(real))
        return failure(Tr::tr("%1 is not empty. A fork needs a new or empty folder.").arg(folder));
    return {};
}

Result<ForkOrigin> readOrigin(Journal &journal, const RunSummary &parent, int step)
{
    const Result<ForkSource> source = ForkSource::read(journal, parent.id, step);
    if (!source)
        return failure(source.error());
    // Another program cannot be started midway, so it does its steps again.
    const bool isProgram = source->options.isProgram();
    const Result<ForkSource> moment = isProgram ? ForkSource::read(journal, parent.id, 0) : source;
    const Result<ForkFiles> files =
        moment ? ForkFiles::read(journal, parent, *moment) : failure(moment.error());
    if (!files)
        return failure(files.error());
    return ForkOrigin{parent, *source, *files,
                      isProgram && step > 0 ? readPlayback(journal, parent.id, step) : Playback()};
}

Result<> prepareProgramFork(const ForkOrigin &origin, ForkRequest &request)
{
    const RunOptions &parent = origin.source.options;
    RunOptions &options = request.options;
    if (options.strategy != parent.strategy)
        return failure(Tr::tr("A fork of another program runs that program."));
    if (!request.message.trimmed().isEmpty() || options.task != parent.task)
        return failure(
            Tr::tr("Another program takes no message or task from Reins. Edit its prompt instead."));
    options.program.isTrusted = parent.program.isTrusted;
    options.program.usesRunsModel =
        parent.program.usesRunsModel || options.model != parent.model || !options.localModel.isEmpty();
    return {};
}

Result<PlannedFork> planFork(const ForkOrigin &origin, const QString &dataFolder, ForkRequest request,
                             const Secrets &secrets)
{
    const RunSummary &parent = origin.parent;
    const ForkSource &source = origin.source;
    request.options.lineage = origin.files.lineage();
    if (request.options.attempts > 1)
        return failure(Tr::tr("Several attempts are for a new run, and not for a fork."));
    if (const Result<> prepared =
            source.options.isProgram() ? prepareProgramFork(origin, request) : Result<>();
        !prepared)
        return failure(prepared.error());
    const Result<ForkOpening> opening = source.openingFor(request);
    if (!opening)
        return failure(opening.error());
    if (request.options.strategy.toLower() != parent.strategy
        && (request.step > 0 || !opening->replies.isEmpty()))
        return failure(Tr::tr("A fork that keeps steps or replies keeps their strategy, which is %1.")
                           .arg(parent.strategy));
    if (const Result<> checked =
            checkForkWorkspace(request.options.workspace, request.options.lineage.ancestors);
        !checked)
        return failure(checked.error());
    const Result<RunPlan> plan = RunPlan::make(request.options, secrets, dataFolder);
    if (!plan)
        return failure(plan.error());

    const RunOptions &options = plan->options;
    const QDateTime now = QDateTime::currentDateTime();
    PlannedFork fork{.summary = {.id = QUuid::createUuid().toString(QUuid::WithoutBraces),
                                 .title = options.title(),
                                 .strategy = plan->strategyName(),
                                 .model = options.model,
                                 .workspace = options.workspace,
                                 .status = RunStatus::Paused,
                                 .steps = plan->program ? 0 : request.step,
                                 .created = now,
                                 .updated = now,
                                 .parent = parent.id,
                                 .forkStep = request.step},

                     .plan = *plan,
                     .opening = {opening->toEvent()}};
    if (ProgramPlan *program = plan->program.get()) {
        program->parent = parent.id;
        program->forkStep = request.step;
        program->playback = origin.playback;
        program->playback.dropUnfinishedEnd();
        program->opening = *opening;
        fork.opening.clear();
        if (const QStringList edited = origin.files.editedSince(options.program.command); !edited.isEmpty())
            fork.opening.append(Event(
                Note::warning(Tr::tr("The fork has %1 as it was when the recording began, without the "
                                     "changes since. To try today's, replay the run or record it again.")
                                  .arg(edited.join(", ")))));
    }
    // A strategy reads its task again when it hears of new goals, which a resume announces by itself.
    if (request.step > 0 && options.task != source.options.task && options.agent == source.options.agent)
        fork.opening.append(Event(AgentEvent{options.agent, Author::User}));
    if (!request.message.trimmed().isEmpty())
        fork.opening.append(Event(MessageEvent{request.message}));
    return fork;
}

/// Gives a line for each path that the fork must do without. After a failure, the folder is empty.
Result<QStringList> populateFork(Journal &journal, const ForkOrigin &origin, const PlannedFork &fork,
                                 const ForkRequest &request)
{
    const RunSummary &summary = fork.summary;
    const Result<std::unique_ptr<StagedFolder>> staged = StagedFolder::begin(summary.workspace);
    if (!staged)
        return failure(staged.error());
    const bool sandboxed = fork.plan.options.sandbox.enabled
                           && (fork.plan.workspace.rootForCode() != summary.workspace || Sandbox::probe());
    Result<QStringList> missing = origin.files.writeTo(journal, (*staged)->path(), sandboxed);
    if (!missing)
        return failure(
            Tr::tr("The fork's files cannot be written, so no fork was made. %1").arg(missing.error()));
    if (const Result<> changed = request.changeFiles ? request.changeFiles((*staged)->path()) : Result<>();
        !changed)
        return failure(changed.error());
    Database::Transaction transaction(journal.database());
    // A fork from the start shares no step, and may have another task or strategy.
    if (summary.steps > 0)
        copyFromParent(journal, summary, origin.source.lastSeq);
    if (const Result<> moved = (*staged)->commit(); !moved)
        return failure(moved.error());
    transaction.commit();
    return missing;
}

Event missingFilesNote(const QStringList &missing)
{
    constexpr int mostListed = 10;
    const QString text =
        Tr::tr("The fork lacks some files of that moment:\n%1").arg(missing.mid(0, mostListed).join('\n'));
    return Event(Note::warning(text));
}

} // namespace

QFuture<Result<ForkPoint>> forkPoint(Engine &engine, const QString &run, int step)
{
    return engine.inBackground([=](Journal &journal) {
        const Result<ForkSource> source = ForkSource::read(journal, run, step);
        return source ? Result<ForkPoint>(source->point()) : failure(source.error());
    });
}

Task<> launchFork(EngineThread &host, QString dataFolder, ForkRequest request, Secrets secrets,
                  std::shared_ptr<Completion<Result<QString>>> done)
{
    try {
        const Result<RunSummary> parent = host.findRun(request.parent);
        const auto read = [&](Journal &journal) {
            return parent ? readOrigin(journal, *parent, request.step) : failure(parent.error());
        };
        const Result<ForkOrigin> origin = co_await withOwnJournal(dataFolder, read);
        const bool folderWasThere = QFileInfo::exists(request.options.workspace);
        Result<PlannedFork> fork =
            origin ? planFork(*origin, dataFolder, request, secrets) : failure(origin.error());
        if (!fork) {
            done->complete(failure(fork.error()));
            co_return;
        }
        const auto populate = [&](Journal &journal) {
            return populateFork(journal, *origin, *fork, request);
        };
        const Result<QStringList> missing = co_await withOwnJournal(dataFolder, populate);
        if (!missing || host.stopToken().stop_requested()) {
            if (!folderWasThere)
                QDir().rmdir(fork->summary.workspace);
            done->complete(failure(missing ? Tr::tr("Reins is closing.") : missing.error()));
            co_return;
        }
        if (!missing->isEmpty())
            fork->opening.append(missingFilesNote(*missing));
        const Result<> launched = host.launch(fork->summary, std::move(fork->plan), fork->opening);
        done->complete(launched ? Result<QString>(fork->summary.id) : failure(launched.error()));
    } catch (const StorageError &error) {
        done->complete(failure(error.message));
    }
}

} // namespace reins
