#pragma once

#include "engine/run/RunLog.h"
#include "llm/ModelTable.h"
#include "llm/Protocol.h"
#include "recorder/Conversations.h"
#include "recorder/Forwarding.h"
#include "util/Redactor.h"
#include "workspace/Scanner.h"
#include "workspace/SecretSearch.h"

#include <QElapsedTimer>

#include <deque>

namespace reins {

/// A model call of a recorded program, without its headers.
struct ProgramCall
{
    qint64 id = 0;
    Api api = Api::Chat;
    QString baseUrl;
    QByteArray body;
    /// The credentials that came with it, so that they can be kept out of events.
    QStringList keys;
    std::shared_ptr<ReplyPipe> pipe;
};

/// Writes what a program does as a run, with a step for each model call. Calls that overlap are written one
/// after another, in the order in which they began. Use it on one thread. It blocks, and throws StorageError.
class RecordedRun
{
public:
    /// Takes the first snapshot.
    RecordedRun(Engine &engine, const RunSummary &summary, const QString &commandLine);

    /// Records what the program has done since its last call, whose reply must wait for that. Follow it with
    /// writeWaiting().
    void beginCall(const ProgramCall &call);
    void endCall(qint64 id, const RelayedReply &reply);
    void writeWaiting();
    /// An empty reason means that the program has succeeded.
    void end(const QString &reason);

private:
    struct Waiting
    {
        ProgramCall call;
        ChatRequest request;
        qsizetype conversation = 1;
        QString message;
        QString problem;
        bool isWritten = false;
        std::optional<ReplyEvent> reply;
        bool hasEnded = false;
    };

    void append(const EventPayload &payload, const EffectKey &effect = {});
    void endCallsThatAreWhole();
    void learnSecrets(const QStringList &keys);
    void addCommand(const ToolCall &call, const std::optional<QString> &result);
    void snapshot(bool isPrograms);
    void writeRequest(Waiting &waiting);
    void writeReply(const Waiting &waiting);
    void noteLastWords();
    void closeStep();

    Journal m_journal;
    RunLog m_log;
    Scanner m_scanner;
    SecretSearch m_search;
    QList<Secret> m_keys;
    Redactor m_redactor;
    ModelTable m_models;
    Conversations m_conversations;
    std::deque<Waiting> m_waiting;
    EffectKeys m_effects;
    /// What changes to files are put down to.
    EffectKey m_lastEffect;
    bool m_stepHasRequest = false;
    /// The text of the latest reply, if it called no tool. It is the answer unless another call follows.
    QString m_lastWords;
    QElapsedTimer m_sinceReply;
};

} // namespace reins
