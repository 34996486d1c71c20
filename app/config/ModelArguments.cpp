#include "config/ModelArguments.h"

#include "chat/Profile.h"
#include "config/ArgumentReader.h"
#include "config/ServerChoice.h"
#include "util/Tr.h"

namespace reins {

static void readPurposeModels(ArgumentReader &reader, QMap<QString, QString> &models)
{
    for (const QString &value : reader.values("model-for")) {
        const QString purpose = value.section('=', 0, 0).trimmed().toLower();
        const QString model = value.section('=', 1).trimmed();
        if (model.isEmpty())
            reader.refuse("model-for", value, Tr::tr("PURPOSE=MODEL, such as review=gpt-4o"));
        reader.checkPurpose("model-for", purpose);
        models.insert(purpose, model);
    }
}

static Result<> readServerArguments(ArgumentReader &reader, RunOptions &options, bool isNewRun)
{
    if (const Result<> checked = checkHoldsNoSecret(reader.values("base-url").join(' ')); !checked)
        return failure(checked.error());
    if (QString url; reader.url("base-url", url, "http://localhost:8080/v1"))
        chooseServer(options, url, isNewRun);
    QString profile;
    return reader.text("profile", profile) ? chooseProfile(options, profile, reader.has("base-url"))
                                           : Result<>();
}

/// Naming a server or its model leaves a local model. A window that was set for the one is not the other's.
static void readLocalModelArguments(ArgumentReader &reader, RunOptions &options, bool isNewRun)
{
    const QString before = options.localModel;
    const bool namesServer = reader.has("base-url") || reader.has("profile");
    if (QString path; reader.text("local-model", path)) {
        options.localModel = absoluteArgument(path);
    } else if (!before.isEmpty() && (namesServer || reader.has("model"))) {
        options.localModel.clear();
        if (!isNewRun)
            options.model.clear();
        if (options.baseUrl.isEmpty() && !namesServer)
            reader.refuse(Tr::tr("This run has a local model. Name a server with --base-url too."));
    }
    if (options.localModel != before)
        options.contextWindow = 0;
    for (const QString &name :
         QStringList{"base-url", "profile", "model", "cheap-model", "model-for", "embedding-model"}) {
        if (!options.localModel.isEmpty() && reader.has(name))
            reader.refuse(Tr::tr("--%1 is for a server, and does not go with a --local-model.").arg(name));
    }
}

static void readModelsOnServer(ArgumentReader &reader, RunOptions &options, bool isNewRun)
{
    if (QString value; reader.text("api", value)) {
        if (const std::optional<Api> api = enumNamed<Api>(value.trimmed().toLower()))
            options.api = *api;
        else
            reader.refuse("api", value, Tr::tr("one of %1").arg(allNamesOf<Api>().join(", ")));
    }
    if (QString value; reader.text("effort", value)) {
        options.effort = enumNamed<Effort>(value.trimmed().toLower());
        if (!options.effort)
            reader.refuse("effort", value, Tr::tr("one of %1").arg(allNamesOf<Effort>().join(", ")));
    }
    readPurposeModels(reader, options.purposeModels);
    if (QString model; isNewRun && reader.text("model", model))
        chooseModel(options, model);
    else
        reader.text("model", options.model);
    if (QString value; reader.text("temperature", value)) {
        options.temperature = ArgumentReader::amount(value, 2);
        if (!options.temperature)
            reader.refuse("temperature", value, Tr::tr("a number from 0 to 2"));
    }
}

Result<> readModelArguments(ArgumentReader &reader, RunOptions &options, bool isNewRun)
{
    readLocalModelArguments(reader, options, isNewRun);
    Result<> chosen = readServerArguments(reader, options, isNewRun);
    if (chosen)
        readModelsOnServer(reader, options, isNewRun);
    return chosen;
}

} // namespace reins
