#pragma once

#include "core/Model.h"
#include "core/Result.h"

namespace reins {

/// Windows and prices of known models: resources/models.json, overlaid by models.json in the data folder.
class ModelTable
{
public:
    static Result<ModelTable> load(const QString &dataFolder);

    /// An unknown model has the default window and no price.
    [[nodiscard]] ModelInfo find(const QString &model) const;
    /// The dialect to try first, which saves a refused request.
    [[nodiscard]] Dialect dialectOf(const QString &model) const;
    /// An inexpensive, current one among a server's models.
    [[nodiscard]] QString suggest(const QStringList &models) const;
};

} // namespace reins
