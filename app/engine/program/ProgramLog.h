#pragma once

#include "engine/gates/SecretGuard.h"
#include "recorder/Conversations.h"
#include "recorder/ReplyPipe.h"
#include "workspace/Scanner.h"

#include <QElapsedTimer>
#include <QScopeGuard>

namespace reins {

/// A model call of another program, without its headers.
struct ProgramCall
{
    /// Empty, but for its API, if it could not be read.
    ChatRequest request;
    QString readingProblem;
    QByteArray body;
    /// The credentials that came with it, so that they can be kept out of events.
    QStringList keys;
    QString baseUrl;
    /// Set by ProgramLog, except once the recording has failed.
    int step = 0;
    qsizetype conversation = 1;
};

/// Writes what a program does as a run, with a step for each model call. If that fails, the engine says so
/// once, and nothing more is written. So its functions throw no StorageError.
class ProgramLog
{
public:
    ProgramLog(RunContext &run, SecretGuard &secrets);

    static EffectKey effectOfCall() { return EffectKey("step.0"); }

    /// Takes the first snapshot.
    Task<> begin();
    /// Records what the program has done since its last call, and then the request, which gets its labels and
    /// token counts. Calls take turns.
    Task<ProgramCall> beginCall(ProgramCall call);
    void noteEdit(const ProgramCall &call, const ChatRequest &sent, bool isLasting);
    /// For what the call has got, or for a reply that is yet to be held.
    void noteReply(const ProgramCall &call, const Result<ReplyEvent> &reply, const RelayedReply &bytes);
    /// The program goes on with this reply.
    void endCall(const ProgramCall &call, const Result<ReplyEvent> &reply);
    /// Records the rest of what the program has done, and gives its answer.
    Task<QString> end(bool hasSucceeded);

    /// What is appended meanwhile belongs to the call's step, though later ones may have begun.
    template <typename Work>
    auto inStepOf(const ProgramCall &call, const Work &work)
    {
        RunLog &log = m_run.log;
        const auto restore = qScopeGuard([&log, latest = log.step()] { log.setStep(latest); });
        log.setStep(call.step > 0 ? call.step : log.step());
        return work();
    }
    /// With secrets hidden.
    void append(const EventPayload &payload, const EffectKey &effect = {}, const QJsonObject &detail = {});
    void fail(const QString &problem);
    /// Empty while the recording goes on.
    [[nodiscard]] const QString &problem() const { return m_problem; }

private:
    void write(const std::function<void()> &work);
    Task<> learnSecrets(QStringList keys);
    Task<> snapshot(bool isPrograms);
    void addCommand(const ToolCall &call, const std::optional<QString> &result);
    void writeRequest(ProgramCall &call, const Conversations::Turn &turn);
    void noteServer(const ProgramCall &call);
    [[nodiscard]] QString encodingOf(const ChatRequest &request) const;
    [[nodiscard]] RequestEvent described(const ChatRequest &request) const;
    void noteLastWords();
    void closeStep();

    RunContext &m_run;
    SecretGuard &m_secrets;
    Scanner m_scanner;
    Conversations m_conversations;
    QString m_problem;
    /// It ends when the latest call has been recorded.
    QFuture<bool> m_turn;
    /// A program that acts through tools has no more to do, so files that change now may be the user's work.
    bool m_awaitsUser = false;
    EffectKeys m_effects;
    /// What changes to files are put down to.
    EffectKey m_lastEffect;
    bool m_stepHasRequest = false;
    /// The text of the latest reply, if it called no tool. It is the answer unless another call follows.
    QString m_lastWords;
    QElapsedTimer m_sinceReply;
};

} // namespace reins
