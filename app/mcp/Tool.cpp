#include "mcp/Tool.h"

#include "mcp/ServerConfig.h"
#include "util/Json.h"

#include <QJsonDocument>

namespace reins::mcp {

QJsonObject Tool::toJson() const
{
    return {{"server", server},
            {"name", name},
            {"description", description},
            {"input_schema", QString::fromUtf8(inputSchema)},
            {"output_schema", QString::fromUtf8(outputSchema)},
            {"class", nameOf(commandClass)}};
}

Tool Tool::fromJson(const QJsonObject &json)
{
    return {.server = json["server"].toString(),
            .name = json["name"].toString(),
            .description = json["description"].toString(),
            .inputSchema = json["input_schema"].toString().toUtf8(),
            .outputSchema = json["output_schema"].toString().toUtf8(),
            .commandClass =
                enumNamed<CommandClass>(json["class"].toString()).value_or(CommandClass::External)};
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

static QString contentText(const QJsonValue &part)
{
    const QString type = part["type"].toString();
    const QJsonValue content = type == "resource" ? part["resource"] : part;
    const QString uri = content["uri"].toString();
    if (content["text"].isString())
        return (uri.isEmpty() ? QString() : QString(uri + ":\n")) + content["text"].toString();
    if (type == "resource_link")
        return QString("[Link: %1 %2]").arg(part["name"].toString(), uri);
    const qsizetype bytes =
        QByteArray::fromBase64(content["data"].toString(content["blob"].toString()).toLatin1()).size();
    return QString("[%1 of %2 bytes, which cannot be shown as text]")
        .arg(QString(content["mimeType"].toString(type) + ' ' + uri).trimmed(), QString::number(bytes));
}

CommandResult readToolResult(const QJsonObject &result)
{
    constexpr qsizetype mostKept = 1024LL * 1024;
    QStringList parts;
    for (const QJsonValue part : result["content"].toArray())
        parts.append(contentText(part));
    const QJsonValue structured = result["structuredContent"];
    const bool hasData = !structured.isUndefined() && !structured.isNull();
    const QByteArray dataText = hasData ? toJsonText(structured) : QByteArray();

    CommandResult read{.ok = !result["isError"].toBool(),
                       .output = parts.isEmpty() ? QString::fromUtf8(dataText) : parts.join('\n')};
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
