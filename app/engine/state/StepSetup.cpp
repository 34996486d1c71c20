#include "engine/state/StepSetup.h"

#include "commands/Registry.h"
#include "util/Json.h"

namespace reins {

namespace {

QJsonArray argumentSpecsJson(const QList<ArgumentSpec> &arguments)
{
    QJsonArray json;
    for (const ArgumentSpec &argument : arguments)
        json.append(QJsonArray{argument.name, int{std::to_underlying(argument.type)}, argument.required,
                               argument.description, argument.secondary, argument.cue});
    return json;
}

QList<ArgumentSpec> argumentSpecsFrom(const QJsonValue &json)
{
    QList<ArgumentSpec> arguments;
    for (const QJsonValue row : json.toArray())
        arguments.append({row[0].toString(), static_cast<ArgumentSpec::Type>(row[1].toInt()), row[2].toBool(),
                          row[3].toString(), row[4].toBool(), row[5].toString()});
    return arguments;
}

QJsonObject commandSpecJson(const CommandSpec &command)
{
    return {{"name", command.name},
            {"description", command.description},
            {"arguments", argumentSpecsJson(command.arguments)},
            {"other_names", QJsonArray::fromStringList(command.otherNames)},
            {"generates", argumentSpecsJson(command.generates)},
            {"reads", command.readsWorkspace},
            {"changes", command.changesWorkspace},
            {"class", nameOf(command.commandClass)},
            {"schema", QString::fromUtf8(command.schema)},
            {"takes_more", command.takesMore},
            {"secondary", command.secondary},
            {"instructions",
             command.instructions.isEmpty() ? QJsonValue(QJsonValue::Undefined) : command.instructions}};
}

CommandSpec commandSpecFrom(const QJsonValue &json)
{
    return {.name = json["name"].toString(),
            .description = json["description"].toString(),
            .arguments = argumentSpecsFrom(json["arguments"]),
            .otherNames = toStringList(json["other_names"]),
            .generates = argumentSpecsFrom(json["generates"]),
            .readsWorkspace = json["reads"].toBool(),
            .changesWorkspace = json["changes"].toBool(),
            .commandClass = enumNamed<CommandClass>(json["class"].toString()).value_or(CommandClass::Read),
            .schema = json["schema"].toString().toUtf8(),
            .takesMore = json["takes_more"].toBool(),
            .secondary = json["secondary"].toBool(),
            .traits = builtInTraits(json["name"].toString()),
            .instructions = json["instructions"].toString()};
}

} // namespace

QJsonObject StepSetup::toJson() const
{
    QJsonArray offered;
    for (const CommandSpec &command : commands)
        offered.append(commandSpecJson(command));
    QJsonObject limits;
    for (const auto &[key, model] : models.asKeyValueRange()) {
        limits[key] = QJsonObject{{"name", model.name},
                                  {"context_window", model.contextWindow},
                                  {"max_output", model.maxOutput},
                                  {"encoding", model.encoding},
                                  {"small_models", model.server.servesSmallModels},
                                  {"drops_tools", model.server.dropsTools},
                                  {"pictures", model.takesPictures}};
    }
    return {{"commands", offered}, {"models", limits}};
}

std::optional<StepSetup> StepSetup::fromEvent(const Event &event)
{
    const auto *read = event.as<ValueEvent>();
    if (!read || event.effect != effect())
        return std::nullopt;
    StepSetup setup;
    for (const QJsonValue command : read->value["commands"].toArray())
        setup.commands.append(commandSpecFrom(command));
    const QJsonObject limits = read->value["models"].toObject();
    for (const QString &key : limits.keys()) {
        const QJsonValue model = limits[key];
        setup.models.insert(key, {.name = model["name"].toString(),
                                  .contextWindow = model["context_window"].toInt(defaultContextWindow),
                                  .maxOutput = model["max_output"].toInt(),
                                  .encoding = model["encoding"].toString(),
                                  .server = {model["small_models"].toBool(), model["drops_tools"].toBool()},
                                  .takesPictures = model["pictures"].toBool(true)});
    }
    return setup;
}

} // namespace reins
