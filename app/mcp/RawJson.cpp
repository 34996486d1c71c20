#include "mcp/RawJson.h"

#include "util/Json.h"

#include <QJsonDocument>

namespace reins::mcp {

/// Just past the string that opens at the position.
static qsizetype endOfString(const QByteArray &json, qsizetype position)
{
    for (++position; position < json.size() && json[position] != '"';)
        position += json[position] == '\\' ? 2 : 1;
    return std::min(position + 1, json.size());
}

static QString decodedString(const QByteArray &quoted)
{
    return QJsonDocument::fromJson('[' + quoted + ']').array().at(0).toString();
}

/// What stands between the commas and colons of an object or array.
static QByteArrayList partsOf(const QByteArray &text, char opening)
{
    const QByteArray json = text.trimmed();
    QByteArrayList parts;
    int depth = 0;
    qsizetype start = 1;
    for (qsizetype i = 0; json.startsWith(opening) && i < json.size();) {
        const char character = json[i];
        depth += character == '{' || character == '[' ? 1 : 0;
        depth -= character == '}' || character == ']' ? 1 : 0;
        if (depth == 0 || (depth == 1 && (character == ',' || character == ':'))) {
            parts.append(json.mid(start, i - start).trimmed());
            start = i + 1;
        }
        i = character == '"' ? endOfString(json, i) : i + 1;
    }
    parts.removeAll(QByteArray());
    return parts;
}

QList<std::pair<QString, QByteArray>> membersOf(const QByteArray &object)
{
    const QByteArrayList parts = partsOf(object, '{');
    QList<std::pair<QString, QByteArray>> members;
    for (qsizetype i = 0; i + 1 < parts.size(); i += 2)
        members.append({decodedString(parts[i]), parts[i + 1]});
    return members;
}

QByteArray memberOf(const QByteArray &object, const QString &key)
{
    for (const auto &[name, value] : membersOf(object)) {
        if (name == key)
            return value;
    }
    return {};
}

QByteArrayList itemsOf(const QByteArray &array)
{
    return partsOf(array, '[');
}

QByteArray withStrings(const QByteArray &json, const std::function<QString(const QString &)> &change)
{
    QByteArray changed;
    for (qsizetype i = 0; i < json.size();) {
        if (json[i] == '"') {
            const qsizetype start = std::exchange(i, endOfString(json, i));
            changed += toJsonText(change(decodedString(json.mid(start, i - start))));
        } else if (const char character = json[i++]; character > ' ') {
            changed += character;
        }
    }
    return changed;
}

} // namespace reins::mcp
