#include "local/Catalogue.h"

#include "util/System.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QResource>

namespace reins::local {

static QJsonObject catalogueJson()
{
    return QJsonDocument::fromJson(QResource(":/local-models.json").uncompressedData()).object();
}

QString OfferedModel::pathIn(const QString &dataFolder) const
{
    return QDir(dataFolder).filePath("models/" + file);
}

QList<OfferedModel> offeredModels()
{
    QList<OfferedModel> models;
    const QJsonArray entries = catalogueJson().value("models").toArray();
    for (const QJsonValue entry : entries) {
        models.append(OfferedModel{.id = entry["id"].toString(),
                                   .title = entry["title"].toString(),
                                   .goodFor = entry["good_for"].toString(),
                                   .repository = entry["repository"].toString(),
                                   .file = entry["file"].toString(),
                                   .gigabytes = entry["gigabytes"].toDouble(),
                                   .memoryGigabytes = entry["memory_gigabytes"].toDouble(),
                                   .licence = entry["licence"].toString(),
                                   .recommended = entry["recommended"].toBool()});
    }
    return models;
}

OfferedModel suggestedModel(double memoryGigabytes)
{
    constexpr double forTheDesktop = 2;
    const QList<OfferedModel> models = offeredModels();
    for (const OfferedModel &model : models) {
        if (model.recommended && model.memoryGigabytes + forTheDesktop <= memoryGigabytes)
            return model;
    }
    return models.first();
}

double installedMemoryGigabytes()
{
    return static_cast<double>(installedMemoryBytes()) / 1e9;
}

QString offeredRelease()
{
    return catalogueJson().value("llama_cpp_release").toString();
}

} // namespace reins::local
