#pragma once

#include "agent/Memory.h"
#include "journal/Journal.h"

namespace reins {

/// The memories that one run can recall: its own steps and pages, and the notes of its agent. Deleting one
/// leaves the run's events as they are. Failures throw StorageError.
class MemoryIndex
{
public:
    using Vector = QList<float>;

    /// `run` is the run's row.
    MemoryIndex(Database &database, qint64 run, const QString &agent);

    /// Does nothing if that effect of that step has been indexed before, or the same note is there. Call it
    /// in a transaction.
    void add(const Memory &memory, int step, const QString &effect);
    void remove(const QList<qint64> &ids);

    /// Newest first.
    QList<Memory> all();
    QList<Memory> load(const QList<qint64> &ids);

    /// Both searches give ids, the best first.
    QList<qint64> matchWords(const RecallQuery &query);
    QList<qint64> matchVector(const RecallQuery &query, const QString &model, const Vector &vector);

    [[nodiscard]] bool hasAny(const RecallQuery &query);
    /// Up to `limit` memories that the query could find and the model has not embedded.
    QList<Memory> lackingVectors(const RecallQuery &query, const QString &model, int limit);
    void setVector(qint64 id, const QString &model, const Vector &vector);

private:
    [[nodiscard]] QVariantList scope(int beforeStep) const;
    void indexWords(qint64 id);
    void indexWordsFor(const RecallQuery &query);
    QStringList tellingWords(const RecallQuery &query);
    QList<Memory> select(const QString &condition, const QVariantList &values);

    Database &m_database;
    qint64 m_run;
    QString m_agent;
};

} // namespace reins
