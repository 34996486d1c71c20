#pragma once

#include "chat/Chat.h"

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

    /// The reply that stands for a request too long for the window, if that is what this is.
    [[nodiscard]] std::optional<ChatReply> overflow() const;

    /// Gives up or renames the parameter that was refused, and says so. Empty when none of the request's was.
    QString narrow(ChatRequest &request) const;

private:
    [[nodiscard]] bool says(const QString &pattern) const;
    [[nodiscard]] int numberIn(const QString &pattern) const;
    [[nodiscard]] bool blames(const QString &parameter) const;

    int m_status;
    QJsonObject m_fields;
    QString m_message;
};

} // namespace reins
