#include "config/ServerChoice.h"

#include "chat/Profile.h"
#include "util/Tr.h"

namespace reins {

void chooseServer(RunOptions &options, const QString &baseUrl, bool isNewRun)
{
    const QString usual = serverOrigin(profileNamed("openai").usualUrl());
    if (options.keyServer.isEmpty() && serverOrigin(options.baseUrl) == usual)
        options.keyServer = usual;
    const QString server = serverOrigin(baseUrl);
    if (server != serverOrigin(options.baseUrl)) {
        options.profile.clear();
        if (isNewRun)
            options.cheapModel.clear();
    }
    if (isNewRun || options.keyServer.isEmpty() || QUrl(options.keyServer).host() == QUrl(server).host())
        options.keyServer = server;
    options.baseUrl = baseUrl;
}

void chooseModel(RunOptions &options, const QString &model)
{
    if (model == options.model)
        return;
    options.model = model;
    options.price.reset();
    options.contextWindow = 0;
}

/// Whether the server in the options may be one of this profile.
static bool fitsProfile(const RunOptions &options, const Profile &profile)
{
    const Profile &present = likelyProfileOf(options.endpoint({}));
    return present.name == profile.name
           || (present.name.isEmpty() && profile.livesAnywhere()
               && options.keyServer == serverOrigin(options.baseUrl));
}

Result<> chooseProfile(RunOptions &options, const QString &name, bool serverIsNamed)
{
    const Profile &profile = profileNamed(name);
    if (profile.name.isEmpty()) {
        QStringList names;
        for (const Profile &known : profiles())
            names.append(known.name);
        return failure(Tr::tr("--profile takes one of %1, not \"%2\".").arg(names.join(", "), name));
    }
    if (!serverIsNamed && !fitsProfile(options, profile)) {
        if (profile.usualUrl().isEmpty()) {
            return failure(Tr::tr("--profile %1 needs --base-url or %2, such as %3.")
                               .arg(profile.name, profile.urlVariable, profile.exampleUrl));
        }
        if (serverOrigin(profile.usualUrl()) != serverOrigin(options.baseUrl)) {
            options.model.clear();
            options.cheapModel.clear();
            options.embeddingModel.clear();
            options.price.reset();
            options.contextWindow = 0;
        }
        options.baseUrl = profile.usualUrl();
    }
    options.profile = profile.name;
    return {};
}

} // namespace reins
