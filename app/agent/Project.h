#pragma once

#include <QJsonObject>
#include <QStringList>

namespace reins {

/// An AGENTS.md or CLAUDE.md.
struct InstructionFile
{
    /// Relative to the workspace, so one that lies above it begins with "../".
    QString path;
    QString text;

    bool operator==(const InstructionFile &) const = default;
    [[nodiscard]] QJsonObject toJson() const { return {{"path", path}, {"text", text}}; }
    static InstructionFile fromJson(const QJsonObject &json)
    {
        return {json["path"].toString(), json["text"].toString()};
    }
};

/// What an agent is told of the place in which it works.
struct Project
{
    // These are as the run first found them, so that its prompts keep their start.
    QString system;
    /// The shallowest first. A folder ends in a slash.
    QStringList files;
    bool hasMoreFiles = false;
    /// The branch, and then a line for each changed file. Empty outside a repository.
    QStringList gitStatus;

    /// Those that count, from the repository's root down.
    QList<InstructionFile> instructions;

    bool operator==(const Project &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    static Project fromJson(const QJsonObject &json);
};

} // namespace reins
