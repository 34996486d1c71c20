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
                                   .recommended = entry["recommended"].toBool(),
                                   .leastBuild = entry["least_build"].toInt()});
        for (const QString &name : entry["sampling"].toObject().keys())
            models.last().sampling << "--" + name << QString::number(entry["sampling"][name].toDouble());
    }
    return models;
}

QStringList samplingOf(const QString &modelFile)
{
    const QList<OfferedModel> models = offeredModels();
    const auto found = std::ranges::find(models, QFileInfo(modelFile).fileName(), &OfferedModel::file);
    return found == models.end() ? QStringList() : found->sampling;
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
