#include "config/Examples.h"

#include "util/Tr.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QResource>

namespace reins {

static QDir exampleFilesFolder()
{
    return {":/examples/files"};
}

QList<Example> loadExamples()
{
    const QByteArray json = QResource(":/examples/examples.json").uncompressedData();
    QList<Example> examples;
    for (const QJsonValue example : QJsonDocument::fromJson(json).array())
        examples.append({example["title"].toString(), RunOptions::fromJson(example.toObject())});
    return examples;
}

QStringList exampleFilesFor(const RunOptions &options)
{
    QStringList names = exampleFilesFolder().entryList(QDir::Files);
    names.removeIf([goal = options.goal()](const QString &name) { return !goal.contains(name); });
    return names;
}

Result<> copyExampleFiles(const RunOptions &options)
{
    for (const QString &name : exampleFilesFor(options)) {
        const QFileInfo target(QDir(options.workspace), name);
        if (target.exists() || target.isSymLink())
            continue;
        // A copy of a resource is read-only.
        QFile source(exampleFilesFolder().filePath(name));
        if (!source.copy(target.filePath())
            || !QFile::setPermissions(target.filePath(), source.permissions() | QFile::WriteOwner)) {
            return failure(Tr::tr("%1 cannot be written: %2").arg(target.filePath(), source.errorString()));
        }
    }
    return {};
}

} // namespace reins
