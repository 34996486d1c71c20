#pragma once

#include "recorder/LoopbackServer.h"
#include "util/Result.h"

#include <QProcessEnvironment>
#include <QUrl>

#include <optional>

namespace reins {

/// The model servers of a recorded program. They are fixed at its launch, and each has a path on the recorder
/// that only that program is told.
class Routes
{
public:
    /// `baseUrl`, if given, stands for every server. Otherwise each is the one that the environment names.
    static Result<Routes> make(const QString &baseUrl, const QProcessEnvironment &environment);

    struct Destination
    {
        QUrl url;
        /// As Reins's own calls would name the server.
        QString baseUrl;
        /// What follows that, such as "/models".
        QString path;
    };
    /// For a path and query. Nothing if it is not one of ours.
    [[nodiscard]] std::optional<Destination> resolve(const QByteArray &target) const;
    /// It has the path, and comes from no web page.
    [[nodiscard]] bool admits(const IncomingRequest &request) const;

    /// They lift the timers of clients that would not wait for a held call.
    static QProcessEnvironment variablesForHolding();
    /// They stand in for the user's keys and settings.
    static QProcessEnvironment variablesInSandbox();
    /// What points a program at the recorder.
    [[nodiscard]] QProcessEnvironment environmentFor(quint16 port, QProcessEnvironment environment) const;
    [[nodiscard]] QStringList commandFor(quint16 port, const QStringList &command) const;

private:
    struct Server
    {
        QString name;
        QStringList variables;
        /// Its clients expect a base URL that ends in /v1.
        bool baseHasVersion = false;
        /// What a client's path follows, once that has lost its /v1.
        QUrl base;
    };

    [[nodiscard]] QString addressOf(const Server &server, quint16 port) const;

    QString m_token;
    QList<Server> m_servers;
};

} // namespace reins
