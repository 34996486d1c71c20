#include "archive/Redactor.h"

#include "core/RunOptions.h"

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

Redactor::Redactor(const QStringList &keys)
{
    constexpr qsizetype shortestKey = 8;
    for (const QString &given : keys) {
        if (const QString key = given.trimmed(); key.size() >= shortestKey)
            m_keys << key << QString::fromLatin1(QUrl::toPercentEncoding(key));
    }
    m_keys.removeDuplicates();
    std::ranges::sort(m_keys, std::greater(), &QString::size);
}

QString Redactor::text(QString text) const
{
    for (const QString &key : m_keys)
        text.replace(key, removedKeyMark);
    return text;
}

QByteArray Redactor::bytes(QByteArray bytes) const
{
    for (const QString &key : m_keys)
        bytes.replace(key.toUtf8(), QByteArrayView(removedKeyMark.data(), removedKeyMark.size()));
    return bytes;
}

QJsonObject Redactor::object(const QJsonObject &object) const
{
    if (m_keys.isEmpty())
        return object;
    QJsonObject clean;
    for (auto member = object.begin(); member != object.end(); ++member)
        clean.insert(text(member.key()), value(*member));
    return clean;
}

QJsonValue Redactor::value(const QJsonValue &value) const
{
    if (value.isString())
        return text(value.toString());
    if (value.isObject())
        return object(value.toObject());
    if (!value.isArray())
        return value;
    QJsonArray clean;
    for (const QJsonValue item : value.toArray())
        clean.append(this->value(item));
    return clean;
}

} // namespace reins
