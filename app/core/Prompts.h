#pragma once

#include <QHash>
#include <QMap>
#include <QString>

namespace reins {

/// The text templates in resources/prompts. A file of the same name in the user's own folder wins, and a
/// run's own text wins over both.
class Prompts
{
public:
    using Values = QHash<QString, QString>;

    explicit Prompts(QString userFolder = {}, const QMap<QString, QString> &ofRun = {});

    /// Fills each {{placeholder}} of a template such as "autogpt/goals". Values are never expanded in turn.
    [[nodiscard]] QString render(const QString &name, const Values &values = {}) const;

private:
    const QString &source(const QString &name) const;

    QString m_userFolder;
    mutable QHash<QString, QString> m_sources;
};

} // namespace reins
