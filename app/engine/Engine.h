#pragma once

#include "agent/Lessons.h"
#include "agent/Memory.h"
#include "agent/ProcessInfo.h"
#include "agent/RunStatus.h"
#include "events/Event.h"
#include "events/Hold.h"
#include "util/Result.h"

#include <QThread>

#include <stop_token>

namespace reins {

class EngineThread;
class Journal;
struct ForkRequest;
enum class ProgramPlace : quint8;

/// A long run is read in pages, so that no thread is held up and no list has it all.
inline constexpr qsizetype eventPageSize = 500;

/// A reply as far as it has arrived. Each one replaces the last; a retry starts again from nothing.
struct PartialReply
{
    QString run;
    int step = 1;
    EffectKey effect;
    QString purpose;
    QString text;
    QString reasoning;
    /// As ChatReply::callsText().
    QString calls;
};

/// Runs agents on a thread of its own. Calls return at once, and are carried out in the order they were made;
/// take their results with onReady(). Destroying the engine stops its runs, which can be resumed.
class Engine : public QObject
{
    Q_OBJECT

public:
    explicit Engine(const QString &dataFolder, QObject *parent = nullptr);
    ~Engine() override;
    Q_DISABLE_COPY_MOVE(Engine)

    [[nodiscard]] QString dataFolder() const { return m_dataFolder; }
    /// It is requested when the engine is being destroyed.
    [[nodiscard]] std::stop_token shutdownToken() const;

    /// Gives the new run's id. A failure means bad input, and that no run was made. Events may come first.
    QFuture<Result<QString>> start(const RunOptions &options, const Secrets &secrets);
    /// Carries on with the given options; begin from options(). The strategy and workspace stay as they were.
    QFuture<Result<>> resume(const QString &run, const RunOptions &options, const Secrets &secrets);
    /// Starts a fork and gives its id, as start() does. The parent may be running.
    QFuture<Result<QString>> startFork(const ForkRequest &request, const Secrets &secrets);
    /// Starts the options' program with the user's rights, and records it. Their base URL may be empty, for
    /// the servers that the environment names. Its calls can be held only if it `isWatched`.
    QFuture<Result<QString>> record(const RunOptions &options, ProgramPlace place, bool isWatched);
    /// The user has seen the command of an imported recording, and agrees to run it.
    QFuture<Result<>> trustProgram(const QString &run);
    /// Lets the model call or command under way end first.
    void pause(const QString &run);
    /// Breaks off at once.
    void stop(const QString &run);
    void decide(const QString &run, qint64 hold, const Decision &decision);
    void stopProcess(const QString &run, int number);
    /// Gives the port of this computer that leads to one which the run's code serves.
    QFuture<Result<quint16>> exposePort(const QString &run, quint16 port);

    // These work whether or not the run is running. The agent learns of the first two at its next step.
    QFuture<Result<>> sendMessage(const QString &run, const QString &text,
                                  const QList<Attachment> &attachments = {});
    QFuture<Result<>> changeAgent(const QString &run, const AgentProfile &agent);
    QFuture<Result<>> setHoldPrompts(const QString &run, bool hold);
    QFuture<Result<>> setBreakpoints(const QString &run, const QList<Breakpoint> &breakpoints);
    QFuture<Result<>> dropLastingEdit(const QString &run, const LastingEdit &edit);
    QFuture<Result<>> setApprovalRules(const QString &run, const ApprovalRules &rules);
    /// Lets the model see the secrets in a file of the workspace from now on.
    QFuture<Result<>> reveal(const QString &run, const QString &path);
    /// Lets code reach these hosts, and read these folders, from its next command on.
    QFuture<Result<>> grant(const QString &run, const QStringList &hosts, const QStringList &readOnlyFolders);
    QFuture<Result<>> rename(const QString &run, const QString &name);
    /// Brings back the folder of a trial's run, which is removed when the run ends.
    QFuture<Result<>> reopenWorkspace(const RunSummary &run);

    /// Newest first.
    QFuture<Result<QList<RunSummary>>> runs();
    /// The run whose id is, or alone begins with, the given text.
    QFuture<Result<RunSummary>> findRun(const QString &idOrPrefix);
    /// As they stand now, with the present goals and rules.
    QFuture<Result<RunOptions>> options(const QString &run);
    /// Leaves out Value and Checkpoint events, and a request's messages. So does recorded().
    QFuture<Result<QList<Event>>> events(const QString &run, qint64 afterSeq = 0);
    /// The same, but no more than a page. One that is not full is the last.
    QFuture<Result<QList<Event>>> eventPage(const QString &run, qint64 afterSeq);
    /// The run's latest whole steps, as many as fit in a page.
    QFuture<Result<QList<Event>>> latestSteps(const QString &run);
    /// The whole request of a Request or RequestEdited event. Its Reply has the dialect that was finally
    /// sent.
    QFuture<Result<ChatRequest>> request(const QString &run, qint64 seq);
    /// Sends a request to a model on the options' server, and records nothing. Any thread may ask for the
    /// stop.
    QFuture<Result<ReplyEvent>> tryRequest(const RunOptions &options, const Secrets &secrets,
                                           const ChatRequest &request, const QString &model,
                                           const std::stop_token &stop);
    /// The saved text of a Source event's page.
    QFuture<Result<QString>> sourceText(const QString &run, qint64 seq);
    /// The bytes of a picture that a message or a result names.
    QFuture<Result<QByteArray>> picture(const QString &run, const QString &id);
    /// A file as a Files event left it.
    QFuture<Result<QByteArray>> fileVersion(const QString &run, qint64 seq, const QString &path);
    /// What the run can recall, newest first: its steps and pages, and its agent's notes from any run.
    QFuture<Result<QList<Memory>>> memories(const QString &run);
    QFuture<Result<>> forget(const QString &run, const QList<qint64> &memories);

    /// The prompt library, newest first.
    QFuture<Result<QList<Lessons>>> library();
    QFuture<Result<>> editLibraryEntry(const Lessons &entry);
    QFuture<Result<>> removeLibraryEntry(qint64 id);
    /// Adds all or none. Gives how many took the place of an entry with the same goal.
    QFuture<Result<qsizetype>> addToLibrary(const QList<Lessons> &entries);

    // For setting a run up.
    QFuture<Result<QStringList>> listModels(const Endpoint &endpoint);
    /// Asks for the context windows of its models. A server that does not tell them is no error.
    QFuture<ServerFacts> probeServer(const Endpoint &endpoint);
    /// Makes one very small call.
    QFuture<Result<>> testConnection(const Endpoint &endpoint, const QString &model);
    QFuture<Result<AgentProfile>> draftAgent(const Endpoint &endpoint, const QString &model,
                                             const QString &task);

    /// For long work such as a rewind or an export, which must hold up no run. Calls `Result<T> work(Journal
    /// &)` on a worker thread, with a connection of its own. The engine lives until it has ended.
    template <typename Work>
    auto inBackground(const Work &work)
    {
        using Value = std::invoke_result_t<Work, Journal &>;
        const auto value = std::make_shared<std::optional<Value>>();
        const auto done = std::make_shared<Completion<Value>>();
        startInBackground([work, value](Journal &journal) { value->emplace(work(journal)); },
                          [value, done](const Result<> &ran) {
                              done->complete(ran ? std::move(**value) : Value(failure(ran.error())));
                          });
        return done->future();
    }

signals:
    void recorded(const reins::Event &event);
    /// At most 30 times a second for each reply.
    void streamed(const reins::PartialReply &reply);
    /// Up to five times a second while code runs. Secrets are hidden.
    void processesChanged(const QString &run, const QList<reins::ProcessInfo> &processes);
    void held(const reins::Hold &hold);
    /// The hold was decided, or its run stopped.
    void released(const QString &run, qint64 hold);
    /// A run was made, or its row changed.
    void runChanged(const reins::RunSummary &summary);
    /// A run with several attempts has started the next as a fork.
    void attemptBegan(const QString &run, const QString &fork);
    /// Nothing more is recorded of a program, though its calls still pass.
    void recordingFailed(const QString &run, const QString &problem);
    /// The data folder is from an older Reins. Calls wait until this has reached 100.
    void upgrading(int percent);

private:
    void startInBackground(const std::function<void(Journal &)> &work,
                           const std::function<void(const Result<> &)> &ended);

    QString m_dataFolder;
    QThread m_thread;
    EngineThread *m_host;
};

} // namespace reins
