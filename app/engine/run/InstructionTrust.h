#pragma once

#include "journal/Journal.h"

namespace reins {

/// Which versions of instruction files are the user's, by their SHA-256. An agent that could write its own
/// instructions would keep its hold on a project through every later run.
///
/// Each verdict is an empty file in `instructions` in the data folder, so that it outlasts the run.
class InstructionTrust
{
public:
    explicit InstructionTrust(const QString &dataFolder);

    void noteWrittenByAgent(const QByteArray &hash) const;
    void accept(const QByteArray &hash) const;
    /// Whether an agent wrote it, under any name, and it has never counted.
    [[nodiscard]] bool needsReview(const QByteArray &hash, Journal &journal) const;

private:
    [[nodiscard]] QString markFor(const QByteArray &hash, const QString &verdict) const;
    void mark(const QByteArray &hash, const QString &verdict) const;

    QString m_folder;
};

} // namespace reins
