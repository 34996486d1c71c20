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

/// Writes what a program does as a run, with a step for each model call. Use it on one thread. It blocks, and
/// throws StorageError.
class RecordedRun
{
public:
    /// Takes the first snapshot.
    RecordedRun(Engine &engine, const RunSummary &summary, const QStringList &command);

    /// Records what the program has done since its last call. It calls `filesSeen` as soon as the program may
    /// go on, and then writes the request.
    void beginCall(const ProgramCall &call, const std::function<void()> &filesSeen);
    void endCall(qint64 id, const RelayedReply &reply);
    /// An empty reason means that the program has succeeded.
    void end(const QString &reason);

private:
    struct OpenCall
    {
        std::shared_ptr<ReplyPipe> pipe;
        ChatRequest request;
        ModelInfo model;
        qsizetype conversation = 1;
        int step = 1;
    };

    void append(const EventPayload &payload, const EffectKey &effect = {});
    void endCallsThatAreWhole();
    void learnSecrets(const QStringList &keys);
    void addCommand(const ToolCall &call, const std::optional<QString> &result);
    void snapshot(bool isPrograms);
    void writeRequest(const ProgramCall &call, ChatRequest request, const Conversations::Turn &turn);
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
    QMap<qint64, OpenCall> m_open;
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
