#include "archive/KeysToRemove.h"

#include "options/RunOptions.h"
#include "secrets/SecretSettings.h"

#include <QUrl>

namespace reins {

QStringList keysNamedBy(const StoredRun &run)
{
    QStringList keys;
    for (const StoredEvent &event : run.events) {
        const QJsonObject data = event.data.object();
        if (!data.contains("options"))
            continue;
        const RunOptions options = RunOptions::fromJson(data["options"].toObject());
        keys.append(QUrl(options.web.searxngUrl).password());
        for (const QString &name : options.sandbox.variables) {
            for (const Secret &secret : secretsInSetting(name, qEnvironmentVariable(qPrintable(name))))
                keys.append(secret.kind == Secret::Kind::Distinctive ? secret.value : QString());
        }
    }
    return keys;
}

void addKeys(Redactor &redactor, const QStringList &keys)
{
    for (const QString &given : keys) {
        if (const QString key = given.trimmed(); key.size() >= shortestKey)
            redactor.add(key, removedKeyMark);
    }
}

} // namespace reins
