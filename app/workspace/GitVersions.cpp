#include "workspace/GitVersions.h"

#include "util/PathBytes.h"
#include "workspace/Git.h"
#include "workspace/GitObject.h"

#include <QDir>
#include <QSet>

#include <git2.h>

namespace reins {

QMultiHash<QString, QByteArray> committedVersions(const QString &folder, const QStringList &paths,
                                                  qsizetype mostBytes)
{
    constexpr int mostCommits = 2000;
    startLibGit2();
    const auto repository =
        gitObject(git_repository_free, git_repository_open_ext, pathToBytes(folder).constData(), 0, nullptr);
    const char *top = repository ? git_repository_workdir(repository.get()) : nullptr;
    const auto commits = top ? gitObject(git_revwalk_free, git_revwalk_new, repository.get()) : nullptr;
    if (!commits)
        return {};
    git_revwalk_push_head(commits.get());
    git_revwalk_push_glob(commits.get(), "refs/heads");
    git_revwalk_push_ref(commits.get(), "refs/stash");

    QByteArrayList fromTop;
    for (const QString &path : paths)
        fromTop.append(pathToBytes(QDir(pathFromBytes(top)).relativeFilePath(folder + u'/' + path)));
    QMultiHash<QString, QByteArray> versions;
    QSet<std::pair<qsizetype, QByteArray>> seen;
    git_oid id;
    for (int count = 0; count < mostCommits && git_revwalk_next(&id, commits.get()) == 0; ++count) {
        const auto commit = gitObject(git_commit_free, git_commit_lookup, repository.get(), &id);
        const auto tree = commit ? gitObject(git_tree_free, git_commit_tree, commit.get()) : nullptr;
        for (qsizetype place = 0; tree && place < paths.size(); ++place) {
            const auto entry = gitObject(git_tree_entry_free, git_tree_entry_bypath, tree.get(),
                                         fromTop.at(place).constData());
            if (!entry || git_tree_entry_filemode(entry.get()) == GIT_FILEMODE_LINK)
                continue;
            const git_oid *content = git_tree_entry_id(entry.get());
            const std::pair version(place, QByteArray(git_oid_tostr_s(content)));
            if (seen.contains(version))
                continue;
            seen.insert(version);
            if (const auto blob = gitObject(git_blob_free, git_blob_lookup, repository.get(), content)) {
                versions.insert(paths.at(place),
                                QByteArray(static_cast<const char *>(git_blob_rawcontent(blob.get())),
                                           std::min(qsizetype(git_blob_rawsize(blob.get())), mostBytes)));
            }
        }
    }
    return versions;
}

} // namespace reins
