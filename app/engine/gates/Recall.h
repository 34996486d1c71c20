#pragma once

#include "engine/gates/ModelGate.h"
#include "journal/MemoryIndex.h"

namespace reins {

/// A run's memory effects: words find memories, joined by embeddings when the run has a model for them.
class Recall
{
public:
    Recall(RunContext &run, ModelGate &modelGate);

    void remember(const EffectKey &effect, const Memory &memory);
    /// Journals what it finds.
    Task<> recall(EffectKey effect, RecallQuery query);

private:
    Task<QList<qint64>> matchByMeaning(EffectKey effect, RecallQuery query, MemoryIndex index);

    RunContext &m_run;
    ModelGate &m_modelGate;
    bool m_embeddingsFailed = false;
};

} // namespace reins
