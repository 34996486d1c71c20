#pragma once

#include <QStringList>

#include <stop_token>

namespace reins {

struct CopyReport
{
    /// The names that the copies have.
    QStringList copied;
    /// Both are sentences for the user.
    QStringList renamed;
    QStringList problems;
};

/// Copies files and folders to the top of a workspace. Each appears whole or not at all, with a number in its
/// name if that is taken. Links and devices inside a folder are left out, and no link in the workspace is
/// followed, even one that a running agent makes meanwhile. It blocks.
CopyReport copyIn(const QStringList &paths, const QString &workspace, const std::stop_token &stop);

} // namespace reins
