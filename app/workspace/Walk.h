#pragma once

#include <QStringList>

#include <functional>
#include <optional>

#include <sys/stat.h>

namespace reins {

/// One name in a folder. It is valid only during the visit.
struct WalkEntry
{
    /// Relative to where the walk began, as pathFromBytes() gives it.
    QString path;
    QByteArray name;
    /// The S_IFMT bits. A link is a link, whatever it leads to.
    mode_t type = 0;
    /// The open folder that holds the name, for fstatat().
    int folder = -1;

    [[nodiscard]] bool isGit() const { return name == ".git"; }
    [[nodiscard]] bool isFile() const;
    [[nodiscard]] bool isFolder() const;
    [[nodiscard]] bool isLink() const;
    /// Nothing if it has gone.
    [[nodiscard]] std::optional<struct stat> status() const;
};

/// Of a link itself, not of what it leads to.
std::optional<struct stat> statusOf(const QString &path);
/// It outlasts a rename, and no later file gets it. Empty where the file system keeps no time of birth.
QString identityOf(const QString &path);

/// Visits everything below a folder, shallowest first and in order of name, until the visitor gives false.
/// It follows no link, and visits a `.git` without entering it. Gives the folders that could not be read,
/// the root as "". If `enters` is given, it is asked after the visit to each folder.
QStringList walkFolder(const QString &root, const std::function<bool(const WalkEntry &)> &visit,
                       const std::function<bool()> &enters = {});

/// In no order, and of no more than so many that are read. It is for work at every step, where
/// QDir::entryList() is too slow.
QStringList namesInFolder(const QString &folder, qsizetype most = std::numeric_limits<qsizetype>::max(),
                          const std::function<bool(const char *name)> &wanted = {});

} // namespace reins
