#pragma once

#include "chat/Model.h"
#include "util/Result.h"

#include <QMap>
#include <QUrl>

namespace reins {

/// Where a server tells the context windows of its models, and perhaps more. A field is named by a path with
/// dots.
struct WindowSource
{
    /// As ServerAddress::resolve() takes it. Empty if the server does not tell them.
    QString path;
    /// The field that lists the models. Empty when there is one window for all.
    QString list;
    QStringList names;
    QString tokens;
    /// A model has no window until a request has loaded it.
    bool loadedOnly = false;
    QString maxOutput;
    /// A switch, or a list that may hold "image".
    QString pictures;
    /// An object of dollars per token, as OpenRouter gives it.
    QString pricing;
};

/// What sets one provider apart: an entry of resources/profiles.json. An unknown server has a nameless one.
struct Profile
{
    QString name;
    QString title;
    /// Empty when each customer has their own.
    QString baseUrl;
    /// Its path completes a URL that stops short.
    QString exampleUrl;
    /// Each covers its subdomains.
    QStringList hosts;
    /// Where it usually listens, if people run it themselves.
    QList<int> ports;
    /// Matches the path of a URL that serves one model, and captures that model's name.
    QString deploymentPath;
    QString urlVariable;
    QString keyVariable;
    /// Sent with a key, which takes the place of {key}.
    QMap<QString, QString> headers{{"Authorization", "Bearer {key}"}};
    WindowSource window;
    /// What the server calls the size of its window.
    QString windowSetting;
    /// Fields of the answer that tells the window. If one is false, the chat template drops tools or calls.
    QStringList toolSupport;
    bool servesSmallModels = false;
    /// What Api::Auto stands for here.
    Api api = Api::Auto;
    /// Where it lists the models that the user can call, as ServerAddress::resolve() takes it.
    QString modelsPath = "/models";
    /// The list is optional, and without it the user must name a model.
    bool mayLackModels = false;
    EffortForm effortForm = EffortForm::Usual;
    /// Asked for unless the user has chosen one.
    std::optional<Effort> usualEffort;
    /// Matches the models whose prompts are cached through Chat Completions only up to a mark.
    QString cacheMarksFor;

    [[nodiscard]] bool isHosted() const { return !hosts.isEmpty(); }
    [[nodiscard]] bool isHostOf(const QUrl &url) const;
    /// False for a service with one address for everyone.
    [[nodiscard]] bool livesAnywhere() const { return baseUrl.isEmpty() || hosts.isEmpty(); }
    /// From its variable, or else baseUrl.
    [[nodiscard]] QString usualUrl() const;
};

const QList<Profile> &profiles();
/// Letter case and punctuation do not count.
const Profile &profileNamed(const QString &name);
/// The one that the endpoint names, or whose host it is.
const Profile &profileOf(const Endpoint &endpoint);
/// The same, or else the one whose usual port it has. Anything may listen there, so this is only for advice.
const Profile &likelyProfileOf(const Endpoint &endpoint);

/// Each server that people run themselves, on each of its usual ports of this computer.
QList<Endpoint> usualLocalServers();

/// The scheme, host and port of a base URL, which are what a key is given for. Empty if it has no host.
QString serverOrigin(const QString &baseUrl);
/// A base URL is saved and shown, so it may hold no password or key.
Result<> checkHoldsNoSecret(const QString &baseUrl);

} // namespace reins
