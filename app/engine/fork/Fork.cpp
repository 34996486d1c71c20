#include "engine/fork/Fork.h"

#include "engine/Engine.h"
#include "engine/EngineThread.h"
#include "engine/fork/ForkSource.h"
#include "journal/OwnJournal.h"
#include "journal/RunCopy.h"
#include "util/Tr.h"
#include "workspace/Restore.h"

#include <QDir>
#include <QUuid>

namespace reins {

namespace {

/// A fork that has been checked, and has a workspace that is still empty.
struct PlannedFork
{
    RunSummary summary;
    QString parentWorkspace;
    ForkSource source;
    RunPlan plan;
    QList<Event> opening;
};

Result<> checkForkWorkspace(const QString &folder, const QString &parentWorkspace)
{
    if (folder.isEmpty())
        return {};
    if (isWithin(realPath(folder, QDir::currentPath()).value_or(folder), parentWorkspace))
        return failure(Tr::tr("A fork needs a workspace of its own, outside %1.").arg(parentWorkspace));
    if (!QDir(folder).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot))
        return failure(Tr::tr("%1 is not empty. A fork needs a new or empty folder.").arg(folder));
    return {};
}

Result<PlannedFork> planFork(EngineThread &host, const QString &dataFolder, const ForkRequest &request,
                             const Secrets &secrets)
{
    const Result<RunSummary> parent = host.findRun(request.parent);
    if (!parent)
        return failure(parent.error());
    const Result<ForkSource> source = ForkSource::read(host.journal(), parent->id, request.step);
    if (!source)
        return failure(source.error());
    const Result<ForkOpening> opening = source->openingFor(request);
    if (!opening)
        return failure(opening.error());
    if (request.options.strategy.toLower() != parent->strategy
        && (request.step > 0 || !opening->replies.isEmpty()))
        return failure(Tr::tr("A fork that keeps steps or replies keeps their strategy, which is %1.")
                           .arg(parent->strategy));
    if (const Result<> checked = checkForkWorkspace(request.options.workspace, parent->workspace); !checked)
        return failure(checked.error());
    const Result<RunPlan> plan = RunPlan::make(request.options, secrets, dataFolder);
    if (!plan)
        return failure(plan.error());

    const RunOptions &options = plan->options;
    const QDateTime now = QDateTime::currentDateTime();
    PlannedFork fork{.summary = {.id = QUuid::createUuid().toString(QUuid::WithoutBraces),
                                 .title = options.title(),
                                 .strategy = plan->strategy.name(),
                                 .model = options.model,
                                 .workspace = options.workspace,
                                 .status = RunStatus::Paused,
                                 .steps = request.step,
                                 .created = now,
                                 .updated = now,
                                 .parent = parent->id,
                                 .forkStep = request.step},
                     .parentWorkspace = parent->workspace,
                     .source = *source,
                     .plan = *plan,
                     .opening = {opening->toEvent()}};
    // A strategy reads its task again when it hears of new goals, which a resume announces by itself.
    if (request.step > 0 && options.task != source->options.task && options.agent == source->options.agent)
        fork.opening.append(Event(AgentEvent{options.agent, Author::User}));
    if (!request.message.trimmed().isEmpty())
        fork.opening.append(Event(MessageEvent{request.message}));
    return fork;
}

/// No snapshot holds a large file, but the parent's workspace may still have it as it was.
bool copyIfUnchanged(const PlannedFork &fork, const QString &path)
{
    const auto isPlainlyIn = [&path](const QString &root) {
        return resolveWithin(root, path, LastLink::Follow).value_or(QString()) == path;
    };
    const QFileInfo original(fork.parentWorkspace + '/' + path);
    return isPlainlyIn(fork.parentWorkspace) && isPlainlyIn(fork.summary.workspace) && original.isFile()
           && original.metadataChangeTime().toMSecsSinceEpoch() <= fork.source.time
           && QFile::copy(original.filePath(), fork.summary.workspace + '/' + path);
}

/// Gives a line for each path that the fork must do without.
Result<QStringList> populateFork(Journal &journal, const PlannedFork &fork)
{
    const RunSummary &summary = fork.summary;
    const std::unique_ptr<QLockFile> lock = lockWorkspace(journal, summary.workspace);
    if (!lock)
        return failure(
            Tr::tr("Another run is working in %1. Choose another workspace.").arg(summary.workspace));
    const FileHistory history = readFileHistory(journal, summary.parent);
    Manifest files;
    for (const auto &[path, versions] : history.asKeyValueRange()) {
        if (const FileState state = stateAfter(versions, fork.source.lastSeq);
            state.kind != FileState::Kind::Absent)
            files.insert(path, state);
    }
    const QMap<QString, QString> failed = restorePaths(
        summary.workspace, files, [&journal](const QByteArray &hash) { return journal.blob(hash); });
    QStringList missing;
    for (const auto &[path, problem] : failed.asKeyValueRange()) {
        if (files.value(path).kind != FileState::Kind::Skipped || !copyIfUnchanged(fork, path))
            missing.append(problem);
    }
    // A fork from the start shares no step, and may have another task or strategy.
    if (summary.forkStep > 0)
        copyFromParent(journal, summary, fork.source.lastSeq);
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
        Result<PlannedFork> fork = planFork(host, dataFolder, request, secrets);
        if (!fork) {
            done->complete(failure(fork.error()));
            co_return;
        }
        const auto populate = [&fork](Journal &journal) { return populateFork(journal, *fork); };
        const Result<QStringList> missing = co_await withOwnJournal(dataFolder, populate);
        if (!missing || host.stopToken().stop_requested()) {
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
