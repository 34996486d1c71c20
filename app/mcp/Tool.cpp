#include "mcp/Tool.h"

#include "mcp/ServerConfig.h"
#include "util/Json.h"
#include "web/Pictures.h"

#include <QJsonDocument>

namespace reins::mcp {

QJsonObject Tool::toJson() const
{
    QJsonObject json{{"server", server},
                     {"name", name},
                     {"description", description},
                     {"input_schema", QString::fromUtf8(inputSchema)},
                     {"output_schema", QString::fromUtf8(outputSchema)},
                     {"class", nameOf(commandClass)}};
    if (!serverInstructions.isEmpty())
        json["server_instructions"] = serverInstructions;
    return json;
}

Tool Tool::fromJson(const QJsonObject &json)
{
    return {.server = json["server"].toString(),
            .name = json["name"].toString(),
            .description = json["description"].toString(),
            .inputSchema = json["input_schema"].toString().toUtf8(),
            .outputSchema = json["output_schema"].toString().toUtf8(),
            .commandClass =
                enumNamed<CommandClass>(json["class"].toString()).value_or(CommandClass::External),
            .serverInstructions = json["server_instructions"].toString()};
}

static void collectMirrored(const QJsonValue &schema, const QJsonValue &value,
                            QMap<QString, QString> &mirrored)
{
    if (const QString header = schema["x-mcp-header"].toString();
        isHeaderName(header) && (value.isString() || value.isDouble() || value.isBool()))
        mirrored.insert(header, toDisplayText(value));
    for (const QString &key : schema["properties"].toObject().keys())
        collectMirrored(schema["properties"][key], value[key], mirrored);
}

QMap<QString, QString> Tool::mirroredArguments(const QJsonObject &args) const
{
    QMap<QString, QString> mirrored;
    collectMirrored(QJsonDocument::fromJson(inputSchema).object(), args, mirrored);
    return mirrored;
}

/// A picture is added to the list, and named in the text.
static QString contentText(const QJsonValue &part, QList<Picture> &pictures, const std::stop_token &stop)
{
    const QString type = part["type"].toString();
    const QJsonValue content = type == "resource" ? part["resource"] : part;
    const QString uri = content["uri"].toString();
    if (content["text"].isString())
        return (uri.isEmpty() ? QString() : QString(uri + ":\n")) + content["text"].toString();
    if (type == "resource_link")
        return QString("[Link: %1 %2]").arg(part["name"].toString(), uri);
    constexpr qsizetype mostPictures = 8;
    const QByteArray bytes =
        QByteArray::fromBase64(content["data"].toString(content["blob"].toString()).toLatin1());
    if (pictures.size() < mostPictures && isPicture(bytes)) {
        const Result<Picture> picture = preparePicture(
            bytes, uri.isEmpty() ? "no. " + QString::number(pictures.size() + 1) : uri.left(200), stop);
        if (picture)
            pictures.append(*picture);
        return '[' + (picture ? "The picture " + picture->caption() : picture.error()) + ']';
    }
    return QString("[%1 of %2 bytes, which cannot be shown as text]")
        .arg(QString(content["mimeType"].toString(type) + ' ' + uri).trimmed(),
             QString::number(bytes.size()));
}

/// Most servers repeat their structured content as text, whole or item by item.
static bool textShows(const QStringList &parts, const QJsonValue &structured)
{
    const auto isPart = [&parts](const QJsonValue &value) {
        return std::ranges::any_of(parts, [&value](const QString &part) {
            return part == toDisplayText(value)
                   || QJsonDocument::fromJson('[' + part.toUtf8() + ']')[0] == value;
        });
    };
    const QJsonObject object = structured.toObject();
    const QJsonValue inner = object.size() == 1 ? *object.begin() : structured;
    return isPart(structured) || isPart(inner)
           || (inner.isArray() && inner.toArray().size() == parts.size() && isPart(inner[0]));
}

CommandResult readToolResult(const QJsonObject &result, const std::stop_token &stop)
{
    constexpr qsizetype mostKept = 1024LL * 1024;
    CommandResult read{.ok = !result["isError"].toBool()};
    QStringList parts;
    for (const QJsonValue part : result["content"].toArray())
        parts.append(contentText(part, read.pictures, stop));
    const QJsonValue structured = result["structuredContent"];
    const bool hasData = !structured.isUndefined() && !structured.isNull();
    const QByteArray dataText = hasData ? toJsonText(structured) : QByteArray();
    if (hasData && !textShows(parts, structured))
        parts.append(QString::fromUtf8(dataText));
    read.output = parts.join('\n');
    if (read.output.isEmpty())
        read.output = read.ok ? QString("Done.") : QString("The tool failed, and did not say why.");
    if (const qsizetype excess = read.output.size() - mostKept; excess > 0) {
        read.output = read.output.left(mostKept / 2)
                      + QString("\n[%1 characters are left out here. Ask the tool for less.]\n").arg(excess)
                      + read.output.right(mostKept / 2);
    }
    if (dataText.size() <= mostKept)
        read.data = structured.toObject();
    read.data.remove("output");
    return read;
}

} // namespace reins::mcp
