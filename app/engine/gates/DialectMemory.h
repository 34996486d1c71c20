#pragma once

#include "chat/Model.h"

#include <QSet>

namespace reins {

/// What a run's requests have shown that its server takes, so that nothing is refused twice.
class DialectMemory
{
public:
    /// The request's dialect with what has been learnt, and with room for the reasoning that is to be
    /// expected.
    [[nodiscard]] Dialect dialectFor(const ChatRequest &request, const ModelInfo &model) const;
    /// `taken` is the dialect in which the request was finally answered.
    void learn(const ChatRequest &request, const Dialect &taken);
    /// After a reply whose reasoning has filled its limit, gives the request a higher one. False if there is
    /// none to give.
    bool raiseLimit(ChatRequest &request, const ChatReply &reply, const ModelInfo &model);

private:
    struct Known
    {
        /// By whether the request has no tools, since a model may need another API for those.
        QHash<bool, Dialect> dialects;
        /// By schema, since a server may take one and refuse another.
        QHash<QByteArray, JsonMode> refusedSchemas;
        bool tookSchema = false;
        int reasoningRoom = 0;
    };

    QHash<QString, Known> m_models;
};

} // namespace reins
