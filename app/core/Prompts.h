#pragma once

#include <QHash>
#include <QString>

namespace reins {

/// The text templates in resources/prompts. A file of the same name in the user's own folder wins.
class Prompts
{
public:
    using Values = QHash<QString, QString>;

    explicit Prompts(QString userFolder = {});

    /// Fills each {{placeholder}} of a template such as "autogpt/goals". Values are never expanded in turn.
    [[nodiscard]] QString render(const QString &name, const Values &values = {}) const;

private:
    const QString &source(const QString &name) const;

    QString m_userFolder;
    mutable QHash<QString, QString> m_sources;
};

} // namespace reins
