#pragma once

#include "chat/Model.h"
#include "util/Result.h"

#include <QHash>

namespace reins {

/// Windows and prices of known models: resources/models.json, overlaid by models.json in the data folder.
class ModelTable
{
public:
    static Result<ModelTable> load(const QString &dataFolder);
    /// Takes entries() as the user has changed them, and writes what differs from the built-in table.
    static Result<> save(const QString &dataFolder, const QJsonObject &entries);

    /// The fields of each model by its name, as in models.json.
    [[nodiscard]] QJsonObject entries() const;
    /// An unknown model has no price, and a window that is guessed from the kind of server.
    [[nodiscard]] ModelInfo find(const QString &model, const Endpoint &endpoint = {}) const;
    /// An inexpensive, current one among a server's models.
    [[nodiscard]] QString suggest(const QStringList &models) const;

private:
    Result<> overlay(const QString &path);
    [[nodiscard]] QString keyFor(const QString &model) const;

    QHash<QString, QJsonObject> m_entries;
    /// As first spelt, by key.
    QHash<QString, QString> m_names;
};

/// False for the names of embedding, audio, image and moderation models.
bool isChatModel(const QString &model);
bool isOpenAiReasoningModel(const QString &model);

} // namespace reins
