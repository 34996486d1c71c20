#include "util/Json.h"

#include <QJsonDocument>

namespace reins {

QByteArray toJsonText(const QJsonValue &value)
{
    if (value.isObject())
        return QJsonDocument(value.toObject()).toJson(QJsonDocument::Compact);
    const QByteArray wrapped = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    return wrapped.sliced(1, wrapped.size() - 2);
}

QStringList toStringList(const QJsonValue &array)
{
    QStringList strings;
    for (const QJsonValue item : array.toArray())
        strings.append(item.toString());
    return strings;
}

QString toDisplayText(const QJsonValue &value)
{
    if (value.isString() || value.isNull() || value.isUndefined())
        return value.toString();
    if (!value.isArray())
        return QString::fromUtf8(toJsonText(value));
    QStringList lines;
    for (const QJsonValue item : value.toArray()) {
        const QString text = toDisplayText(item);
        lines.append(text.startsWith("- ") ? text : "- " + text);
    }
    return lines.join('\n');
}

} // namespace reins
