#include "workspace/Git.h"

#include "util/PathBytes.h"
#include "workspace/GitObject.h"
#include "workspace/Walk.h"

#include <QDir>
#include <QStandardPaths>

#include <git2.h>

namespace reins {

void startLibGit2()
{
    [[maybe_unused]] static const int started = git_libgit2_init();
}

QString configuredHooksPath(const QString &configFile)
{
    startLibGit2();
    const auto config = gitObject(git_config_free, git_config_open_default);
    git_buf path = {};
    if (!config)
        return {};
    git_config_add_file_ondisk(config.get(), pathToBytes(configFile).constData(), GIT_CONFIG_LEVEL_LOCAL,
                               nullptr, 1);
    if (git_config_get_path(&path, config.get(), "core.hookspath") != 0)
        return {};
    const QString found = pathFromBytes(path.ptr);
    git_buf_dispose(&path);
    return found;
}

QStringList includedConfigFiles(const QString &configFile)
{
    startLibGit2();
    const auto config =
        gitObject(git_config_free, git_config_open_ondisk, pathToBytes(configFile).constData());
    const auto entries = config ? gitObject(git_config_iterator_free, git_config_iterator_glob_new,
                                            config.get(), R"(^include(if\..*)?\.path$)")
                                : nullptr;
    QStringList files;
    for (git_config_entry *entry = nullptr; entries && git_config_next(&entry, entries.get()) == 0;) {
        if (entry->include_depth == 0 && entry->value)
            files.append(pathFromBytes(entry->value));
    }
    return files;
}

std::optional<int> filterGitConfig(const QString &from, const QString &to,
                                   const std::function<bool(const QString &)> &keep)
{
    startLibGit2();
    const auto source = gitObject(git_config_free, git_config_open_ondisk, pathToBytes(from).constData());
    const auto target = gitObject(git_config_free, git_config_open_ondisk, pathToBytes(to).constData());
    const auto entries = source && target
                             ? gitObject(git_config_iterator_free, git_config_iterator_new, source.get())
                             : nullptr;
    if (!entries)
        return std::nullopt;
    int refused = 0;
    for (git_config_entry *entry = nullptr; git_config_next(&entry, entries.get()) == 0;) {
        if (entry->include_depth > 0 || !keep(QString::fromUtf8(entry->name)))
            ++refused;
        else if (git_config_set_string(target.get(), entry->name, entry->value ? entry->value : "true") != 0)
            return std::nullopt;
    }
    return refused;
}

void forgetWorkTree(const QString &configFile)
{
    startLibGit2();
    if (const auto config =
            gitObject(git_config_free, git_config_open_ondisk, pathToBytes(configFile).constData())) {
        git_config_delete_entry(config.get(), "core.worktree");
        // A worktree may belong to a bare repository.
        if (int isBare = 0; git_config_get_bool(&isBare, config.get(), "core.bare") == 0 && isBare != 0)
            git_config_set_bool(config.get(), "core.bare", 0);
    }
}

bool GitRepository::tracksAnythingIn(const QString &folder)
{
    const QStringList above = foldersAbove(folder);
    const auto top =
        std::ranges::find_if(above, [](const QString &path) { return statusOf(path + "/.git").has_value(); });
    if (top == above.end())
        return false;
    startLibGit2();
    const auto repository = gitObject(git_repository_free, git_repository_open_ext,
                                      pathToBytes(*top).constData(), GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr);
    const auto index =
        repository ? gitObject(git_index_free, git_repository_index, repository.get())
                   : gitObject(git_index_free, git_index_open, pathToBytes(*top + "/.git/index").constData());
    const QByteArray prefix = pathToBytes(folder.sliced(top->size() + 1) + u'/');
    // An index that cannot be read may have it.
    return !index || git_index_find_prefix(nullptr, index.get(), prefix.constData()) == 0;
}

std::optional<GitRepository> GitRepository::around(const Workspace &workspace)
{
    QDir folder(workspace.root());
    while (!folder.exists(".git/HEAD") && !QFileInfo(folder.filePath(".git")).isFile()) {
        if (workspace.isInDataFolder() || !folder.cdUp())
            return std::nullopt;
    }
    GitRepository found;
    found.m_root = folder.path();
    if (found.m_root != workspace.root())
        found.m_prefix = folder.relativeFilePath(workspace.root()) + '/';

    startLibGit2();
    const std::shared_ptr<git_repository> repository =
        gitObject(git_repository_free, git_repository_open_ext, QFile::encodeName(found.m_root).constData(),
                  GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr);
    // Its configuration may name any other folder as its own.
    if (!repository || QDir(QFile::decodeName(git_repository_workdir(repository.get()))) != folder)
        return found;
    found.m_repository = repository;
    found.m_index = gitObject(git_index_free, git_repository_index, repository.get());
    int ignored = 0;
    if (!found.m_prefix.isEmpty() && !found.tracks(found.m_prefix.chopped(1)))
        git_ignore_path_is_ignored(&ignored, repository.get(), found.m_prefix.toUtf8().constData());
    return ignored == 1 ? std::nullopt : std::optional(found);
}

QString GitRepository::branchLine() const
{
    const auto head = gitObject(git_reference_free, git_reference_lookup, m_repository.get(), "HEAD");
    const char *branch = head ? git_reference_symbolic_target(head.get()) : nullptr;
    return branch ? "on the branch " + QString::fromUtf8(branch).remove("refs/heads/") : "on no branch";
}

static QString changeWord(unsigned status)
{
    if (status & GIT_STATUS_CONFLICTED)
        return "in conflict";
    if (status & (GIT_STATUS_WT_DELETED | GIT_STATUS_INDEX_DELETED))
        return "deleted";
    if (status & GIT_STATUS_INDEX_NEW)
        return "added";
    return status & GIT_STATUS_WT_NEW ? QString("untracked") : QString("modified");
}

QStringList GitRepository::status(qsizetype mostFiles) const
{
    if (!m_repository)
        return {};
    QByteArray folder = m_prefix.toUtf8();
    folder.chop(1);
    char *paths = folder.data();
    git_status_options options;
    git_status_options_init(&options, GIT_STATUS_OPTIONS_VERSION);
    options.flags = GIT_STATUS_OPT_INCLUDE_UNTRACKED | GIT_STATUS_OPT_EXCLUDE_SUBMODULES
                    | GIT_STATUS_OPT_DISABLE_PATHSPEC_MATCH;
    options.pathspec = {.strings = &paths, .count = folder.isEmpty() ? 0U : 1U};
    const auto changes = gitObject(git_status_list_free, git_status_list_new, m_repository.get(), &options);
    if (!changes)
        return {branchLine()};

    const auto count = static_cast<qsizetype>(git_status_list_entrycount(changes.get()));
    QStringList lines{branchLine() + (count == 0 ? QString(", with nothing to commit") : QString())};
    for (qsizetype i = 0; i < std::min(count, mostFiles); ++i) {
        const git_status_entry *entry = git_status_byindex(changes.get(), static_cast<size_t>(i));
        const git_diff_delta *delta =
            entry->index_to_workdir ? entry->index_to_workdir : entry->head_to_index;
        const QString path = QString::fromUtf8(delta->new_file.path).mid(m_prefix.size());
        lines.append(changeWord(entry->status) + ": " + (path.isEmpty() ? "." : path));
    }
    if (count > mostFiles)
        lines.append(QString("and %1 more").arg(count - mostFiles));
    return lines;
}

QStringList GitRepository::excludeFiles() const
{
    if (!m_repository)
        return {m_root + "/.git/info/exclude"};
    QString global = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/git/ignore";
    const auto config = gitObject(git_config_free, git_repository_config_snapshot, m_repository.get());
    if (git_buf path = {}; config && git_config_get_path(&path, config.get(), "core.excludesfile") == 0) {
        global = QFile::decodeName(path.ptr);
        git_buf_dispose(&path);
    }
    return {global, QFile::decodeName(git_repository_commondir(m_repository.get())) + "info/exclude"};
}

bool GitRepository::tracks(const QString &path) const
{
    const QByteArray name = path.toUtf8();
    const QByteArray folder = name + '/';
    return m_index
           && (git_index_get_bypath(m_index.get(), name.constData(), 0) != nullptr
               || git_index_find_prefix(nullptr, m_index.get(), folder.constData()) == 0);
}

} // namespace reins
