#pragma once

#include "agent/Command.h"
#include "util/Result.h"

#include <QMap>

namespace reins::mcp {

/// One entry of an `mcpServers` file as it is written, with its ${VARIABLES} still in it.
struct ServerConfig
{
    static constexpr int usualStartSeconds = 30;
    static constexpr int longestSeconds = 86'400;

    static Result<ServerConfig> fromJson(const QString &name, const QJsonValue &entry);
    [[nodiscard]] QJsonObject toJson() const;

    [[nodiscard]] bool isRemote() const { return !url.isEmpty(); }
    /// What the names of its commands begin with, such as "git__".
    [[nodiscard]] QString prefix() const;

    /// A list may name a tool in any letter case, and with the server's prefix.
    [[nodiscard]] bool isSameTool(const QString &listed, const QString &tool) const;
    [[nodiscard]] bool isOn(const QString &tool) const;
    void switchTool(const QString &tool, bool on);

    bool operator==(const ServerConfig &) const = default;

    QString name;
    QString command;
    QStringList args;
    QMap<QString, QString> env;
    QString cwd;
    QString url;
    QMap<QString, QString> headers;

    bool disabled = false;
    /// Begin with `initialize`, without asking which protocol style it speaks.
    bool legacy = false;
    int startSeconds = usualStartSeconds;
    /// For a call; 0 for the run's command time-out.
    int timeoutSeconds = 0;
    /// By the tool's own name. Any other tool is external.
    QMap<QString, CommandClass> toolClasses;
    QStringList disabledTools;
    /// If there is such a list, the tools that it lacks are off too.
    std::optional<QStringList> includeTools;
    /// Keys that other programs read, kept so that saving loses none.
    QJsonObject others;

    /// Where relative paths start. It follows from the file, and is not saved.
    QString folder;
};

/// Whether HTTP allows it as the name of a header.
bool isHeaderName(const QString &name);
/// With _ for each character that model servers refuse in a name.
QString plainName(QString name);
/// Six characters that stand for a name that cannot be spelt out.
QString nameDigest(const QString &name);

} // namespace reins::mcp
