#include "engine/program/ProgramReplay.h"

#include "engine/fork/ForkFiles.h"
#include "engine/gates/SecretGuard.h"
#include "engine/program/ProgramPlan.h"
#include "engine/program/StoredReplies.h"
#include "llm/Protocol.h"
#include "recorder/CallReading.h"
#include "recorder/Forwarding.h"
#include "recorder/ProgramJob.h"
#include "secrets/Hiding.h"
#include "secrets/SecretSettings.h"
#include "util/ScratchFolder.h"
#include "util/Tr.h"
#include "workspace/AfterFork.h"

#include <mutex>

namespace reins {

namespace {

/// Answers from the connections' threads, and stops the program at the first request that it has no reply
/// for.
struct PlaybackServer
{
    void serve(const IncomingRequest &incoming, const std::shared_ptr<ReplyPipe> &pipe)
    {
        constexpr int notFound = 404;
        const std::optional<Api> api = apiOfCall(incoming, routes);
        if (const auto unfit = refusalOfUnfit(incoming); unfit || !api) {
            sendWhole(*pipe, unfit.value_or(refusalOf(notFound, Tr::tr("Reins replays only model calls."))));
            return;
        }
        const ChatRequest request = protocolOf(*api).readRequest(incoming.body).value_or(ChatRequest());
        const Fingerprint fingerprint(request, incoming.body);
        const std::scoped_lock lock(mutex);
        if (stray)
            return;
        if (const std::optional<Playback::Call> call = playback.take(fingerprint)) {
            ++matched;
            looseMatches += call->request == fingerprint ? 0 : 1;
            sendWhole(*pipe, call->reply);
            return;
        }
        stray = {request, incoming.body};
        stop.request_stop();
    }

    Routes routes;
    Playback playback;
    std::stop_source stop;
    std::mutex mutex;
    int matched = 0;
    int looseMatches = 0;
    std::optional<std::pair<ChatRequest, QByteArray>> stray;
};

Result<Workspace> copyForReplay(Journal &journal, const RunSummary &run, const ForkSource &source,
                                const QString &folder)
{
    const Result<ForkFiles> files = ForkFiles::read(journal, run, source, ForkFiles::Others::AsTheyAreNow);
    Result<Workspace> workspace = files ? Workspace::open(folder, journal.folder()) : failure(files.error());
    if (!workspace)
        return workspace;
    if (const Result<QStringList> written = files->writeTo(journal, folder, true); !written)
        return failure(written.error());
    workspace->setLineage(files->lineage(), true);
    return workspace;
}

std::optional<ReplayDifference> differenceOfReplay(Journal &journal, const QString &run,
                                                   const PlaybackServer &server, const JobResult &job)
{
    const QList<Event> ends = journal.events(run, 0, {EventType::End});
    const int recordedCode = ends.isEmpty() ? -1 : ends.last().as<EndEvent>()->exitCode.value_or(-1);
    // What a program would have done after it was cut short is unknown.
    const bool wasCutShort = recordedCode < 0 || recordedCode > signalExitBase;
    const QList<Playback::Call> &unused = server.playback.unused();
    if (unused.isEmpty() && wasCutShort)
        return std::nullopt;
    if (server.stray) {
        ReplayDifference difference =
            differenceFrom(journal, run, server.playback, server.stray->first, server.stray->second);
        difference.step = difference.step > 0 ? difference.step : server.matched + 1;
        return difference;
    }
    const ProcessResult &process = job.process;
    const QString ending = process.end == ProcessResult::End::Exited
                               ? Tr::tr("The program ended with status %1").arg(process.exitCode)
                               : Tr::tr("The program ran out of time");
    const QString printed = QString(process.output + process.errors).trimmed();
    if (!unused.isEmpty())
        return ReplayDifference{unused.first().step,
                                {},
                                Tr::tr("%1 before it made this request.").arg(ending),
                                process.succeeded() ? printed : QString(printed + u'\n' + sandboxAdvice())};
    if (process.exitCode != recordedCode)
        return ReplayDifference{
            server.matched,
            {},
            Tr::tr("%1, where the recording has status %2.").arg(ending).arg(recordedCode),
            printed};
    return std::nullopt;
}

} // namespace

Result<ReplayReport> replayProgram(Journal &journal, const QString &run, RunOptions options,
                                   const std::stop_token &stop)
{
    if (const Result<> trusted = checkTrusted(options.program); !trusted)
        return failure(trusted.error());
    const RunSummary summary = journal.runs(run).value(0);
    const Result<ForkSource> source = ForkSource::read(journal, run, 0);
    const ScratchFolder scratch(journal.folder());
    if (!source || scratch.path().isEmpty())
        return failure(source ? Tr::tr("Cannot write to %1.").arg(journal.folder()) : source.error());
    const Result<Workspace> workspace = copyForReplay(journal, summary, *source, scratch.path() + "/work");
    if (!workspace)
        return failure(workspace.error());

    PlaybackServer server{Routes::make({}, {}).value_or(Routes()),
                          readPlayback(journal, run, std::numeric_limits<int>::max())};
    const std::stop_callback onStop(stop, [&server] { server.stop.request_stop(); });
    Result<JobResult> job = failure(Tr::tr("No port of this computer could be opened."));
    if (const LoopbackServer listener({std::bind_front(&Routes::admits, &server.routes),
                                       std::bind_front(&PlaybackServer::serve, &server)});
        listener.port() != 0) {
        options.sandbox.enabled = true;
        Sandbox sandbox(*workspace, options.sandboxInForce(), journal.folder());
        const std::chrono::seconds timeout(options.sandbox.timeoutSeconds
                                           + (2 * summary.created.secsTo(summary.updated)));
        job = runInSandbox(sandbox, options.program, server.routes, listener.port(), timeout,
                           server.stop.get_token());
    }
    if (!job || stop.stop_requested())
        return failure(job ? Tr::tr("Reins is closing.") : job.error());

    ReplayReport report{server.matched, server.matched, differenceOfReplay(journal, run, server, *job), true,
                        server.looseMatches};
    if (report.difference) {
        SecretSearch search(workspace->root(), secretsInSnapshots(journal, run));
        search.update();
        report.difference->diff =
            redactorOf(allOf(search.found()) + secretsInEnvironment()).text(report.difference->diff);
    }
    return report;
}

} // namespace reins
