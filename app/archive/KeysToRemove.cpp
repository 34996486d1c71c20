#include "archive/KeysToRemove.h"

#include "options/RunOptions.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QProcessEnvironment>
#include <QRegularExpression>
#include <QUrl>

namespace reins {

QStringList keysInEnvironment()
{
    static const QRegularExpression secretName("(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)$",
                                               QRegularExpression::CaseInsensitiveOption);
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QStringList keys;
    for (const QString &name : environment.keys()) {
        const QString value = environment.value(name);
        const bool isPath = value.startsWith('/') && QFileInfo::exists(value);
        keys.append(name.contains(secretName) && !isPath ? value : QUrl(value).password());
    }
    return keys;
}

QStringList keysNamedBy(const StoredRun &run)
{
    static const QRegularExpression secretName("KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH",
                                               QRegularExpression::CaseInsensitiveOption);
    QStringList keys;
    for (const StoredEvent &event : run.events) {
        if (!event.data.contains("options"))
            continue;
        const RunOptions options = RunOptions::fromJson(event.data["options"].toObject());
        keys.append(QUrl(options.web.searxngUrl).password());
        for (const QString &name : options.sandbox.variables.filter(secretName))
            keys.append(qEnvironmentVariable(qPrintable(name)));
    }
    return keys;
}

Redactor redactorOfKeys(const QStringList &keys)
{
    constexpr qsizetype shortestKey = 8;
    Redactor redactor;
    for (const QString &given : keys) {
        if (const QString key = given.trimmed(); key.size() >= shortestKey)
            redactor.add(key, removedKeyMark);
    }
    return redactor;
}

} // namespace reins
