#pragma once

#include "chat/Chat.h"

#include <chrono>

namespace reins {

/// What a server said when it refused or failed, in any of the forms that servers use.
class ServerError
{
public:
    /// The status is 200 for an error that came inside a response that began well.
    ServerError(int status, const QByteArray &body);

    [[nodiscard]] int status() const { return m_status; }
    /// The server's own words. They may repeat the key.
    [[nodiscard]] const QString &message() const { return m_message; }

    [[nodiscard]] bool isAboutKey() const;
    [[nodiscard]] bool isAboutCredit() const;
    [[nodiscard]] bool isAboutModel() const;
    [[nodiscard]] bool isAboutPath() const;

    [[nodiscard]] bool isRateLimit() const;
    [[nodiscard]] bool asksForResponses() const;
    /// The wait that it names in its body.
    [[nodiscard]] std::optional<std::chrono::milliseconds> askedPause() const;

    /// The reply that it stands for, if the request was too long for the window, or the reply for its limit.
    [[nodiscard]] std::optional<ChatReply> asReply() const;

    /// Whether a pattern matches its code, type or words, in any letter case.
    [[nodiscard]] bool says(const QString &pattern) const;
    /// The pattern's last group in its parameter or its words.
    [[nodiscard]] QString captured(const QString &pattern) const;
    /// Whether it names a parameter, given as a pattern.
    [[nodiscard]] bool blames(const QString &parameter) const;

private:
    int m_status;
    QJsonObject m_fields;
    QString m_message;
    QString m_retryDelay;
};

} // namespace reins
