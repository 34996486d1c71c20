#pragma once

#include <QList>
#include <QString>

namespace reins::local {

/// A model that Reins offers to download. resources/local-models.json lists them, smallest first.
struct OfferedModel
{
    QString id;
    QString title;
    QString goodFor;
    QString repository;
    QString file;
    /// For display. The hub gives the exact size.
    double gigabytes = 0;
    double memoryGigabytes = 0;
    QString licence;
    bool recommended = false;
    /// The first build of llama.cpp that can load it.
    int leastBuild = 0;
    /// The options of llama-server for the sampling that its makers advise.
    QStringList sampling;

    /// Where it is once it has been downloaded and checked.
    [[nodiscard]] QString pathIn(const QString &dataFolder) const;
};

QList<OfferedModel> offeredModels();
/// Empty for a file that is not one of those.
QStringList samplingOf(const QString &modelFile);

/// The recommended model if it fits in this much memory, or else the smallest.
OfferedModel suggestedModel(double memoryGigabytes);
double installedMemoryGigabytes();

/// The tag of the llama.cpp release that Reins downloads.
QString offeredRelease();

} // namespace reins::local
