#include "llm/ServerProbe.h"

#include "http/HttpPool.h"
#include "llm/ServerAddress.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <map>

namespace reins {

static QJsonValue fieldAt(QJsonValue value, const QString &path)
{
    for (const QString &part : path.split('.'))
        value = value.isArray() ? value[part.toInt()] : value[part];
    return value;
}

/// Nothing if the answer is not of this source's form.
static std::optional<QHash<QString, int>> windowsIn(const QJsonObject &answer, const WindowSource &source)
{
    QHash<QString, int> windows;
    if (const int tokens = fieldAt(answer, source.tokens).toInt(); source.list.isEmpty() && tokens > 0)
        windows.insert({}, tokens);
    for (const QJsonValue model : answer[source.list].toArray()) {
        const int tokens = fieldAt(model, source.tokens).toInt();
        for (const QString &field : source.names) {
            if (const QString name = fieldAt(model, field).toString(); !name.isEmpty() && tokens > 0)
                windows.insert(name, tokens);
        }
    }
    const bool nothingLoaded = source.loadedOnly && answer[source.list].isArray();
    return windows.isEmpty() && !nothingLoaded ? std::nullopt : std::optional(windows);
}

static ServerFacts factsIn(const QHash<QString, QJsonObject> &answers, const QList<Profile> &candidates)
{
    ServerFacts facts;
    for (const Profile &profile : candidates) {
        const QJsonObject answer = answers.value(profile.window.path);
        const auto windows = windowsIn(answer, profile.window);
        const auto lacks = [&answer](const QString &field) { return !fieldAt(answer, field).toBool(true); };
        if (windows && facts.windows.isEmpty())
            facts = {profile.name, *windows, std::ranges::any_of(profile.toolSupport, lacks)};
    }
    return facts;
}

Task<ServerFacts> askServerFacts(Endpoint endpoint, std::stop_token stop)
{
    constexpr std::chrono::seconds timeout(5);
    constexpr qint64 largestAnswer = qint64{16} * 1024 * 1024;
    const Profile &known = profileOf(endpoint);
    QList<Profile> candidates = known.name.isEmpty() ? profiles() : QList{known};
    candidates.removeIf([](const Profile &profile) { return profile.window.path.isEmpty(); });

    HttpPool pool;
    std::map<QString, Task<HttpOutcome>> calls;
    for (const Profile &profile : std::as_const(candidates)) {
        const Result<ServerAddress> address = ServerAddress::resolve(endpoint, profile.window.path);
        if (address && !calls.contains(profile.window.path)) {
            const HttpCall call{.request = address->request(),
                                .connectTime = timeout,
                                .firstByteTime = timeout,
                                .maxBytes = largestAnswer};
            calls.emplace(profile.window.path, pool.send(call, stop));
        }
    }
    QHash<QString, QJsonObject> answers;
    for (auto &call : calls) {
        const HttpOutcome outcome = co_await call.second;
        if (outcome.accepted())
            answers.insert(call.first, QJsonDocument::fromJson(outcome.body).object());
    }
    co_return factsIn(answers, candidates);
}

} // namespace reins
