#include "sandbox/Sandbox.h"

#include "sandbox/Cgroup.h"
#include "sandbox/GitStage.h"
#include "sandbox/PackageEnvironment.h"
#include "sandbox/Planner.h"
#include "sandbox/SandboxNetwork.h"
#include "sandbox/Watchdog.h"
#include "util/Folders.h"
#include "util/Tr.h"

#include <QDir>
#include <QStandardPaths>

namespace reins {

using namespace std::chrono_literals;

/// A container, with what must live as long as it does.
struct Sandbox::Room
{
    [[nodiscard]] bool isBusy() const
    {
        return std::ranges::any_of(jobs, [](const std::weak_ptr<RunningJob> &watched) {
            const std::shared_ptr<RunningJob> job = watched.lock();
            return job && job->state() != RunningJob::State::Ended;
        });
    }

    QByteArray fingerprint;
    /// What the container's code cannot change. It could have written any other repository.
    GitGuard git;
    std::unique_ptr<QFile> packagesInUse;
    std::unique_ptr<ScratchFolder> scratch;
    QList<GitStage> stages;
    std::shared_ptr<SandboxNetwork> network;
    std::shared_ptr<Container> container;
    /// Those that were running when it was last disarmed, or have started since.
    QList<std::weak_ptr<RunningJob>> jobs;
};

/// Gives how the wait for its program ended.
static ProcessResult::End awaitJob(RunningJob &running, const Job &job, std::chrono::seconds timeout,
                                   const std::stop_token &stop)
{
    using enum RunningJob::State;
    if (job.life == Job::Life::Background) {
        running.waitForNews(QDeadlineTimer(2s), stop);
        return ProcessResult::End::Exited;
    }
    if (!running.waitFor(Exited, QDeadlineTimer(timeout), stop)) {
        running.end({});
        return stop.stop_requested() ? ProcessResult::End::Stopped : ProcessResult::End::TimedOut;
    }
    // The end of a pipeline may need a moment longer than the shell.
    if (!running.waitFor(Ended, QDeadlineTimer(200ms), stop)
        && (job.life == Job::Life::EndsWhole || job.isApart()))
        running.end({});
    return ProcessResult::End::Exited;
}

Sandbox::Sandbox(Workspace workspace, SandboxPolicy policy, QString dataFolder)
    : m_workspace(std::move(workspace))
    , m_dataFolder(std::move(dataFolder))
    , m_policy(std::move(policy))
{
}

Sandbox::~Sandbox()
{
    close({});
}

Result<> Sandbox::probe()
{
    if (QStandardPaths::findExecutable("bwrap").isEmpty()) {
        return failure(
            Tr::tr("The sandbox cannot start, because bubblewrap is not installed. Install it with "
                   "\"sudo apt install bubblewrap\"."));
    }
    // Nothing of a run's goes into the probe, so that code cannot make it fail.
    const Result<ProcessResult> trial = tryLayout({.scratchBytes = 1024});
    if (trial && trial->succeeded())
        return {};
    return failure(
        Tr::tr("The sandbox cannot start (%1). It needs bubblewrap 0.8 or newer, and user namespaces. Check "
               "the sysctl user.max_user_namespaces, and in a container, allow it to make namespaces. On "
               "Ubuntu 24.04, run:\n"
               "sudo apt install apparmor-profiles\n"
               "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/\n"
               "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict")
            .arg(trial ? trial->errors.trimmed() : trial.error()));
}

QString Sandbox::problem() const
{
    if (!policy().enabled)
        return {};
    std::call_once(m_probed, [this] {
        if (const Result<> working = probe(); !working)
            m_problem = working.error();
    });
    return m_problem;
}

void Sandbox::keepFilesIn(const QString &folder)
{
    m_keptFolder = realPath(folder, QDir::currentPath()).value_or(folder);
    m_processes.keepIn(m_keptFolder + "/output");
}

void Sandbox::setPolicy(const SandboxPolicy &policy)
{
    const std::scoped_lock lock(m_policyMutex);
    m_policy = policy;
}

SandboxPolicy Sandbox::policy() const
{
    const std::scoped_lock lock(m_policyMutex);
    return m_policy;
}

Result<Python> Sandbox::python(const Job &job) const
{
    const QString chosen = policy().python;
    // Code can write to that environment, and must not have its own programs run with more access.
    if (const auto project =
            chosen.isEmpty() && !job.isApart() ? ProjectEnvironment::find(m_workspace) : std::nullopt)
        return Python{project->folder + "/bin/python", project->mounts, {project->folder + "/bin"}};
    Result<Python> found = Python::find(chosen);
    if (found)
        found = PackageEnvironment(*found, m_dataFolder, m_workspace).python();
    // Its programs can still be named by their paths.
    if (const auto project = found && job.isApart() ? ProjectEnvironment::find(m_workspace) : std::nullopt)
        found->mounts += project->mounts;
    return found;
}

Result<JobResult> Sandbox::run(const Job &job, const std::stop_token &stop)
{
    constexpr qsizetype mostLasting = 20;
    if (const Result<QString> there = m_workspace.resolve("."); !there)
        return failure(there.error());
    if (!problem().isEmpty() && !job.approvedOutside)
        return failure(problem());
    const SandboxPolicy inForce = job.ownPolicy.value_or(policy());
    const Result<Python> interpreter = python(job);
    if (!interpreter && !inForce.python.isEmpty())
        return failure(interpreter.error());
    if (m_processes.liveJobs().size() >= mostLasting)
        return failure(
            QString("%1 processes are running already. Stop some with stop_process.").arg(mostLasting));
    const bool sandboxed = inForce.enabled && problem().isEmpty() && job.access != Access::Outside;

    std::unique_lock lock(m_mutex);
    GitGuard::Additions added;
    disarm(added);
    const Result<std::shared_ptr<Room>> room = roomFor(job, inForce, interpreter, stop);
    if (stop.stop_requested())
        return JobResult{.process = {.end = ProcessResult::End::Stopped}, .git = added};
    if (!room)
        return failure(room.error());
    if (const Result<> guarded = m_disarmer.standBy(guardsInUse() << (*room)->git); !guarded)
        return failure(guarded.error());
    if ((*room)->network)
        (*room)->network->setHosts(inForce.hosts);
    const auto environment = m_planner->environmentFor(job, inForce, interpreter, sandboxed);
    const Result<std::shared_ptr<RunningJob>> running = RunningJob::start(
        (*room)->container,
        {job.command, sandboxed ? m_workspace.rootForCode() : m_workspace.root(), environment},
        job.life == Job::Life::Background ? std::nullopt : std::optional(job.input));
    if (!running) {
        disarm(added);
        return failure(running.error());
    }
    (*room)->jobs.append(*running);
    m_watchdog->watch(*running);
    m_processes.begin(*running, job.title);
    lock.unlock();

    const ProcessResult::End end = awaitJob(
        **running, job,
        std::chrono::seconds(job.timeoutSeconds > 0 ? job.timeoutSeconds : inForce.timeoutSeconds), stop);
    // A custom command may print secrets that only its caller knows to hide.
    JobResult result = newsOf(**running, m_processes.finish(*running, !job.ownPolicy), job.mostCharacters);
    for (const GitStage &stage : std::as_const((*room)->stages)) {
        if (!stage.isMidway())
            continue;
        if (const auto abort = RunningJob::start(
                (*room)->container, {stage.abortCommand(), m_workspace.rootForCode(), environment},
                QByteArray()))
            awaitJob(**abort, {}, 30s, {});
        result.gitProblem = Tr::tr("A rebase, a bisect or a series of picks must begin and end within one "
                                   "command, so this one was aborted. ");
    }
    result.process.end = end;
    result.sandboxed = sandboxed;
    result.git = added;
    lock.lock();
    conclude(*room, result);
    return result;
}

Result<std::shared_ptr<Sandbox::Room>> Sandbox::roomFor(const Job &job, const SandboxPolicy &policy,
                                                        const Result<Python> &python,
                                                        const std::stop_token &stop)
{
    if (!m_planner) {
        const TotalLimits limits = TotalLimits::of(policy);
        m_planner = std::make_unique<Planner>(m_workspace, m_dataFolder);
        m_watchdog = std::make_unique<Watchdog>(limits, QStringList{m_workspace.root(), m_dataFolder});
        m_cgroup = Cgroup::make(limits.memoryBytes, limits.mostTasks());
    }
    if (!m_keptFolder.isEmpty()
        && (!QDir().mkpath(m_keptFolder + "/home") || !QDir().mkpath(m_keptFolder + "/tmp")))
        return failure(Tr::tr("Cannot write to %1.").arg(m_keptFolder));
    auto room = std::make_shared<Room>(
        QByteArray(), GitGuard(m_workspace.root(), m_workspace.findings().rebuildable, stop));
    if (stop.stop_requested())
        return failure(QString());
    std::optional<SandboxLayout> layout;
    if (policy.enabled && problem().isEmpty() && job.access != Access::Outside) {
        Result<SandboxLayout> planned = m_planner->layoutFor(job, policy, python, room->git, m_keptFolder);
        if (const Result<> staged =
                planned && job.access == Access::Git ? stageRepositories(*room, *planned) : Result<>();
            !planned || !staged)
            return failure(planned ? staged.error() : planned.error());
        layout = *planned;
        room->fingerprint = fingerprintOf(*layout);
    }
    std::shared_ptr<Room> current = m_current.lock();
    if (!job.isApart() && current && current->fingerprint == room->fingerprint
        && current->container->isAlive()) {
        if (!current->isBusy())
            current->git = room->git;
        return current;
    }
    if (const Result<Python> base = Python::find(policy.python))
        room->packagesInUse = PackageEnvironment(*base, m_dataFolder, m_workspace).keepInUse();
    if (const Result<> started = startContainer(*room, layout, !job.isApart()); !started)
        return failure(started.error());
    if (!job.isApart())
        m_current = room;
    m_rooms.append(room);
    return room;
}

Result<> Sandbox::stageRepositories(Room &room, SandboxLayout &layout)
{
    room.scratch = std::make_unique<ScratchFolder>(m_dataFolder);
    if (room.scratch->path().isEmpty())
        return failure(Tr::tr("Cannot write to %1.").arg(m_dataFolder));
    for (const RepositoryPlaces &places : m_planner->repositories()) {
        const Result<GitStage> stage = GitStage::make(
            places, m_workspace.root(), room.scratch->path() + u'/' + QString::number(room.stages.size()));
        if (!stage && room.stages.isEmpty())
            return failure(stage.error());
        if (stage) {
            stage->addTo(layout);
            room.stages.append(*stage);
        }
    }
    return {};
}

Result<> Sandbox::startContainer(Room &room, std::optional<SandboxLayout> layout, bool isShared)
{
    // A fork's overlays should not be mounted twice.
    m_rooms.removeIf([](const std::shared_ptr<Room> &other) { return other->jobs.isEmpty(); });
    const bool hasOwnNetwork = layout && !layout->network;
    const auto neighbour = std::ranges::find_if(m_rooms, [](const std::shared_ptr<Room> &other) {
        return other->network && other->isBusy() && !other->fingerprint.isEmpty();
    });
    const bool joins = isShared && hasOwnNetwork && neighbour != m_rooms.end();
    const Result<std::shared_ptr<Container>> container =
        Container::start({.layout = std::move(layout),
                          .networkNamespace = joins ? (*neighbour)->container->networkNamespace() : -1,
                          .cgroupFile = m_cgroup ? m_cgroup->processFile() : QString(),
                          .mostTasks = TotalLimits::of(policy()).mostTasks()});
    m_planner->noteNewContainer();
    if (!container)
        return failure(container.error());
    room.container = *container;
    if (joins) {
        room.network = (*neighbour)->network;
        room.network->setContainer(*container);
    } else if (hasOwnNetwork) {
        room.network = std::make_shared<SandboxNetwork>(*container);
    }
    // Nothing may join it.
    if (!isShared)
        room.fingerprint.clear();
    return {};
}

void Sandbox::conclude(const std::shared_ptr<Room> &room, JobResult &result)
{
    if (room->network)
        result.refusedHosts = room->network->takeRefusedHosts();
    if (const int kills = m_cgroup ? m_cgroup->memoryKills() : 0; std::exchange(m_memoryKills, kills) < kills)
        result.stoppedBecause = TotalLimits::of(policy()).memoryReason();
    if (!room->stages.isEmpty())
        room->container.reset();
    for (GitStage &stage : room->stages) {
        const GitStage::Outcome outcome = stage.bringOver();
        result.refMoves += outcome.moves;
        result.gitProblem += outcome.problem;
    }
    disarm(result.git);
}

void Sandbox::disarm(GitGuard::Additions &added)
{
    for (const std::shared_ptr<Room> &room : std::as_const(m_rooms)) {
        if (room->jobs.isEmpty())
            continue;
        // This is asked first, so that what a process does just before it ends is seen.
        if (!room->isBusy())
            room->jobs.clear();
        const GitGuard::Additions found = room->git.disarmAdditions();
        added.disarmed += found.disarmed;
        for (const QString &repository : found.repositories) {
            if (!m_newRepositories.contains(repository)) {
                m_newRepositories.append(repository);
                added.repositories.append(repository);
            }
        }
    }
    m_rooms.removeIf([current = m_current.lock()](const std::shared_ptr<Room> &room) {
        return room->jobs.isEmpty() && room != current;
    });
    // A repository that the user makes from now on is theirs. After a failure, the next job starts it again.
    std::ignore = m_disarmer.standBy(guardsInUse());
}

QList<GitGuard> Sandbox::guardsInUse() const
{
    QList<GitGuard> guards;
    for (const std::shared_ptr<Room> &room : m_rooms) {
        if (!room->jobs.isEmpty())
            guards.append(room->git);
    }
    return guards;
}

Result<quint16> Sandbox::expose(quint16 port)
{
    const std::scoped_lock lock(m_mutex);
    const std::shared_ptr<Room> current = m_current.lock();
    return current && current->network ? current->network->expose(port) : port;
}

GitGuard::Additions Sandbox::close(const QString &reason)
{
    // All are asked at once, so the time that they get is shared.
    const QDeadlineTimer grace(1s);
    const QList<std::shared_ptr<RunningJob>> jobs = m_processes.liveJobs();
    for (const std::shared_ptr<RunningJob> &job : jobs)
        job->askToEnd(reason);
    for (const std::shared_ptr<RunningJob> &job : jobs)
        job->end(reason, grace);
    m_processes.saveAll();
    const std::scoped_lock lock(m_mutex);
    GitGuard::Additions added;
    disarm(added);
    m_rooms.clear();
    m_disarmer.stop();
    return added;
}

} // namespace reins
