#pragma once

#include "recorder/Fingerprint.h"
#include "recorder/ReplyPipe.h"

namespace reins {

/// The calls of a recording, for a program that runs again. Each is given out once.
class Playback
{
public:
    struct Call
    {
        int step = 1;
        /// Of its Request event.
        qint64 seq = 0;
        Fingerprint request;
        /// What the program got.
        RelayedReply reply;
    };

    Playback() = default;
    /// In the order of their steps.
    explicit Playback(QList<Call> calls)
        : m_unused(std::move(calls))
    {
    }

    /// The earliest call that asks the same. Calls made side by side may come in another order, so among
    /// several it prefers the one that has the same dates and ids too.
    std::optional<Call> take(const Fingerprint &request);
    /// The one to set beside a request that matches none.
    [[nodiscard]] std::optional<Call> likeliest(const Fingerprint &request) const;
    [[nodiscard]] const QList<Call> &unused() const { return m_unused; }
    /// Leaves out the last calls if the recording ended before their replies did.
    void dropUnfinishedEnd();

private:
    QList<Call> m_unused;
};

} // namespace reins
