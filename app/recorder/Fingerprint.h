#pragma once

#include "chat/Chat.h"

namespace reins {

/// Tells whether a program asks what it asked in another run, its dates, times and ids aside.
class Fingerprint
{
public:
    Fingerprint() = default;
    /// `body` counts only for a request that could not be read.
    Fingerprint(const ChatRequest &request, const QByteArray &body);

    [[nodiscard]] bool matches(const Fingerprint &other) const;
    /// In how many places the two requests are alike.
    [[nodiscard]] qsizetype likeness(const Fingerprint &other) const;
    /// How many of their dates, times and ids are the same.
    [[nodiscard]] qsizetype sharedVolatileText(const Fingerprint &other) const;

    bool operator==(const Fingerprint &) const = default;

private:
    /// For the parameters and then each message: a hash, followed by the text that was set aside.
    QByteArrayList m_parts;
};

/// What a fingerprint is taken of, for a diff.
QString steadyTextOf(const ChatRequest &request, const QByteArray &body);

} // namespace reins
