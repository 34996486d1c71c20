#pragma once

#include "engine/gates/BudgetGuard.h"
#include "engine/gates/DialectMemory.h"
#include "engine/gates/ModelHolds.h"
#include "engine/gates/TruncationDetector.h"
#include "llm/ChatClient.h"
#include "local/ServerLease.h"

#include <QCache>

namespace reins {

/// The gate for model calls: proposed, perhaps held and edited, checked against the budget, sent, journaled.
class ModelGate
{
public:
    ModelGate(RunContext &run, ChatClient &client, local::ServerPool &localServers);

    Task<ChatReply> pass(EffectKey effect, ChatRequest request);
    /// With the run's embedding model. The call is paid for and journaled, but never held.
    Task<Result<Embeddings>> embed(EffectKey effect, QStringList texts);
    /// Waits for a local model to load.
    Task<Endpoint> reachServer(EffectKey effect);

private:
    [[nodiscard]] ChatRequest completed(ChatRequest request);
    [[nodiscard]] ModelInfo scaledModel(const QString &name) const;
    QString pictureUrl(const QString &id);
    void tellOfUnseenPictures(const EffectKey &effect, const ChatRequest &request);
    [[nodiscard]] ChatRequest recounted(ChatRequest request) const;
    [[nodiscard]] ChatRequest stored(const Event &event) const;
    [[nodiscard]] RequestEvent described(const ChatRequest &request) const;
    void recordProposal(const EffectKey &effect, const ChatRequest &request);
    [[nodiscard]] bool wasSentAs(const RecordedEffect &recorded, const ChatRequest &request) const;
    /// Lets the user have their say, and journals the form that goes ahead. `edit` is from before a resume.
    Task<Exchange> review(EffectKey effect, ChatRequest proposed, std::optional<Event> edit);

    Task<Exchange> send(EffectKey effect, Exchange exchange);
    /// A run cannot go on without its reply.
    [[noreturn]] void haltOn(const ChatError &error, const ChatRequest &request);
    /// Ends the step, if the next can do better by carrying the tools as text.
    void startAgainWithoutTools(const ChatRequest &request);
    ChatObserver observerFor(const EffectKey &effect, const QString &purpose);
    void recordReply(const EffectKey &effect, const Exchange &exchange, bool mayHold);
    void recordDiscarded(const EffectKey &effect, const Exchange &exchange);

    RunContext &m_run;
    ModelHolds m_holds;
    ChatClient &m_client;
    local::ServerLease m_localServer;
    DialectMemory m_dialects;
    TruncationDetector m_truncation;
    BudgetGuard m_budget{m_run};
    /// By id. Every request sends them again.
    QCache<QString, QString> m_pictureUrls{64};
    /// The models of which the user has been told that they see no pictures.
    QSet<QString> m_toldBlind;
};

} // namespace reins
