#pragma once

#include "util/EnumNames.h"

#include <QJsonObject>

#include <array>

namespace reins {

/// What a file command tells of its file, under "file" in its result's data. A version is the SHA-256 of the
/// file's bytes, in hex.
struct FileAccess
{
    enum class Kind : quint8 { Read, Written, Edited };

    Kind kind = Kind::Read;
    QString path;
    /// As the command left it.
    QByteArray version;
    /// What a change began from; empty for a new file.
    QByteArray before;

    [[nodiscard]] QJsonObject toJson() const;
    static std::optional<FileAccess> fromJson(const QJsonValue &json);
};

constexpr auto namesOf(FileAccess::Kind /*unused*/)
{
    return std::array{"read", "written", "edited"};
}

/// What the agent knows of one file, from its own reads and writes.
struct KnownFile
{
    /// The agent takes turns, and so can read a file before it replaces it.
    bool mustBeSeen = false;
    /// A small model that means to add or change a line often writes that line alone.
    bool mustKeepMost = false;
    /// The last that it read or wrote; empty if there is none.
    QByteArray version;
    /// The bytes of that version, if a snapshot has them.
    QByteArray content;
    /// The first line of that version that it has not seen, or 0 once it has seen all.
    qint64 firstUnseenLine = 0;
    /// It made the file, and nobody else has changed it up to that version.
    bool isOwn = false;
    /// It was shown marks in the place of secrets.
    bool hasSecrets = false;
};

} // namespace reins
