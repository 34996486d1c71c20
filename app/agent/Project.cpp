#include "agent/Project.h"

#include "util/Json.h"

namespace reins {

QJsonObject Project::toJson() const
{
    return {{"system", system},
            {"files", QJsonArray::fromStringList(files)},
            {"more_files", hasMoreFiles},
            {"git_status", QJsonArray::fromStringList(gitStatus)},
            {"instructions", toJsonArray(instructions)}};
}

Project Project::fromJson(const QJsonObject &json)
{
    return {.system = json["system"].toString(),
            .files = toStringList(json["files"]),
            .hasMoreFiles = json["more_files"].toBool(),
            .gitStatus = toStringList(json["git_status"]),
            .instructions = fromJsonArray<InstructionFile>(json["instructions"])};
}

} // namespace reins
