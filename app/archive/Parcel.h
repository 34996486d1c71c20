#pragma once

#include "core/Result.h"
#include "journal/StoredRun.h"

namespace reins {

/// Used: those that the agent changed, that a command read, or that its code names.
enum class FileChoice : quint8 { Used, All, None };
constexpr auto namesOf(FileChoice /*unused*/)
{
    return std::array{"used", "all", "none"};
}

struct PackedFile
{
    enum class Use : quint8 { Changed, Read, Other };

    QString path;
    Use use = Use::Other;
    /// Of all its versions.
    qint64 bytes = 0;

    [[nodiscard]] QString useText() const;
};

constexpr auto namesOf(PackedFile::Use /*unused*/)
{
    return std::array{"changed", "read", "other"};
}

/// The files that an export would hold: those changed, then those read, then the rest.
QList<PackedFile> filesToPack(Journal &journal, const StoredRun &run, FileChoice choice);

qint64 totalBytesOf(const QList<PackedFile> &files);

/// A run as it leaves this machine or arrives on it.
struct Parcel
{
    /// With no keys, and only those options that mean something elsewhere.
    static Result<Parcel> pack(Journal &journal, const QString &run, FileChoice choice,
                               const QStringList &keys);

    StoredRun run;
    QList<PackedFile> files;
    Blobs blobs;
};

/// Of a run's stored options, those that say what it is to do and with which model. None lets it do or reach
/// anything, and an option that is not named here never travels.
QJsonObject portableOptions(const QJsonObject &options);

} // namespace reins
