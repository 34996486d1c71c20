#pragma once

#include "../CliBench.h"

#include <QDir>

namespace reins::test {

// Launchers for CliBench.

inline QStringList withMounts(const QStringList &mounts)
{
    return QStringList{"bwrap", "--die-with-parent", "--dev-bind", "/", "/"} + mounts;
}

/// While the program runs, the folder is on a disk of that size, with only so much room.
inline QStringList withRoom(const CliBench &bench, const QString &name, int kibibytes,
                            qint64 diskBytes = 4'000'000)
{
    const QString script = "disk=$1 kept=$2 room=$3; shift 3; cp -a \"$kept/.\" \"$disk\"\n"
                           "cat /dev/zero >\"$disk/.git\" 2>&-; truncate -s \"-$room\"K \"$disk/.git\"\n"
                           "\"$@\"; status=$?\n"
                           "rm \"$disk/.git\"; find \"$kept\" -mindepth 1 -delete\n"
                           "cp -a \"$disk/.\" \"$kept\"; exit $status";
    const QString folder = bench.path(name);
    const QString kept = bench.path("kept");
    QDir().mkpath(folder);
    QDir().mkpath(kept);
    return withMounts({"--bind", folder, kept, "--size", QString::number(diskBytes), "--tmpfs", folder, "sh",
                       "-c", script, "sh", folder, kept, QString::number(kibibytes)});
}

} // namespace reins::test
