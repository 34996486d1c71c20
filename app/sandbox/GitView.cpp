#include "sandbox/GitView.h"

#include "util/PathBytes.h"
#include "workspace/Git.h"
#include "workspace/GitObject.h"
#include "workspace/Walk.h"

#include <QDir>
#include <QStandardPaths>

#include <git2.h>

namespace reins {

static QString repositoryAbove(const Workspace &workspace)
{
    // A fork's files are seen at the path of the workspace that its line began with.
    const Workspace seen = workspace.seenAt(workspace.rootForCode());
    const QStringList above = foldersAbove(seen.root());
    const bool mayHaveOne = std::ranges::any_of(
        above, [](const QString &folder) { return statusOf(folder + "/.git").has_value(); });
    const std::optional<GitRepository> around = mayHaveOne ? GitRepository::around(seen) : std::nullopt;
    // A repository of the whole home folder holds the user's private files.
    if (!around || around->prefix().isEmpty() || isWithin(QDir::home().canonicalPath(), around->root()))
        return {};
    return around->root();
}

static QString pathSetting(const std::shared_ptr<git_config> &settings, const char *key)
{
    git_buf value = {};
    const QString path = settings && git_config_get_path(&value, settings.get(), key) == 0
                             ? pathFromBytes(value.ptr)
                             : QString();
    git_buf_dispose(&value);
    return path;
}

GitView::GitView(const Workspace &workspace, QString scratch)
    : m_workspace(workspace)
    , m_scratch(std::move(scratch))
    , m_topAbove(repositoryAbove(workspace))
{
}

std::optional<RepositoryPlaces> GitView::repository() const
{
    if (m_topAbove.isEmpty())
        return RepositoryPlaces::at(m_workspace.root());
    return isWithin(m_workspace.root(), m_topAbove) && m_workspace.lineage().ancestors.isEmpty()
               ? RepositoryPlaces::at(m_topAbove)
               : std::nullopt;
}

void GitView::addTo(SandboxLayout &layout)
{
    const std::optional<RepositoryPlaces> places =
        RepositoryPlaces::at(m_topAbove.isEmpty() ? m_workspace.root() : m_topAbove);
    if (m_settings.isEmpty())
        writeSettings(places ? places->top : QString());
    layout.mounts += m_settings;
    if (!places)
        return;
    const auto show = [&layout](const QString &path) {
        layout.mounts.append({Mount::Kind::ReadOnly, path, path});
    };
    if (!isWithin(places->common, m_workspace.root()))
        show(places->common);
    if (m_topAbove.isEmpty())
        return;
    show(m_topAbove + "/.git");
    for (const QString &folder : foldersAbove(m_workspace.rootForCode())) {
        if (const QFileInfo rules(folder + "/.gitignore");
            isWithin(folder, m_topAbove) && rules.isFile() && !rules.isSymLink())
            show(rules.filePath());
    }
    addIndex(layout, *places);
}

void GitView::addIndex(SandboxLayout &layout, const RepositoryPlaces &places)
{
    const QString original = places.own + "/index";
    const auto status = statusOf(original);
    if (!status || !S_ISREG(status->st_mode))
        return;
    const QString copy = QString("%1/index-%2-%3-%4")
                             .arg(m_scratch)
                             .arg(status->st_ino)
                             .arg(status->st_ctim.tv_sec)
                             .arg(status->st_ctim.tv_nsec);
    if (copy != m_index) {
        QFile::remove(std::exchange(m_index, copy));
        QFile::copy(original, copy);
        markOutside(copy, QDir(places.top).relativeFilePath(m_workspace.rootForCode()));
    }
    layout.standIns.append({Mount::Kind::ReadOnly, copy, original});
}

void GitView::writeSettings(const QString &top)
{
    startLibGit2();
    const QString file = m_scratch + "/gitconfig";
    // Those for one folder, under includeIf, count only once its repository is open.
    const auto repository =
        top.isEmpty() ? nullptr
                      : gitObject(git_repository_free, git_repository_open_ext, pathToBytes(top).constData(),
                                  GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr);
    const auto users = repository ? gitObject(git_config_free, git_repository_config, repository.get())
                                  : gitObject(git_config_free, git_config_open_default);
    const auto ours = gitObject(git_config_free, git_config_open_ondisk, pathToBytes(file).constData());
    const QString ignored = "/run/reins/gitignore";
    if (!users || !ours || git_config_set_string(ours.get(), "core.excludesfile", qPrintable(ignored)) != 0)
        return;
    git_buf value = {};
    for (const char *key :
         {"user.name", "user.email", "core.autocrlf", "core.eol", "init.defaultbranch", "filter.lfs.clean",
          "filter.lfs.smudge", "filter.lfs.process", "filter.lfs.required"}) {
        if (git_config_get_string_buf(&value, users.get(), key) == 0)
            git_config_set_string(ours.get(), key, value.ptr);
        git_buf_dispose(&value);
    }
    m_settings.append({Mount::Kind::ReadOnly, file, "/etc/gitconfig"});

    // The repository's own settings have no say in which of the user's files is shown.
    const auto global = gitObject(git_config_free, git_config_open_default);
    if (const QString hooks = pathSetting(global, "core.hookspath"); !hooks.isEmpty()) {
        git_config_set_string(ours.get(), "core.hookspath", pathToBytes(hooks).constData());
        if (QDir::isAbsolutePath(hooks) && QFileInfo(hooks).isDir() && !isWithin(QDir::homePath(), hooks)
            && !isWithin(hooks, m_workspace.root()))
            m_settings.append(
                {Mount::Kind::ReadOnly, QFileInfo(hooks).canonicalFilePath(), QDir::cleanPath(hooks)});
    }
    QString rules = pathSetting(global, "core.excludesfile");
    if (rules.isEmpty())
        rules = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/git/ignore";
    if (QFileInfo(rules).isFile())
        m_settings.append({Mount::Kind::ReadOnly, QFileInfo(rules).canonicalFilePath(), ignored});
}

QString hooksOutOfSight(const RepositoryPlaces &places, const QString &workspace)
{
    const QString named = pathSetting(gitObject(git_config_free, git_config_open_ondisk,
                                                pathToBytes(places.common + "/config").constData()),
                                      "core.hookspath");
    const QString hooks = named.isEmpty() ? QString() : realPath(named, places.top).value_or(QString());
    return QFileInfo(hooks).isDir() && !isWithin(hooks, workspace)
                   && !isWithin(hooks, places.common + "/hooks")
               ? hooks
               : QString();
}

/// Turns the mark over on the entries that are chosen, and gives their paths.
static std::optional<QByteArrayList>
toggleSkipping(const QString &indexFile, const std::function<bool(const QByteArray &, bool)> &isChosen)
{
    startLibGit2();
    const auto index = gitObject(git_index_free, git_index_open, pathToBytes(indexFile).constData());
    if (!index)
        return std::nullopt;
    QByteArrayList paths;
    for (std::size_t place = 0; place < git_index_entrycount(index.get()); ++place) {
        git_index_entry entry = *git_index_get_byindex(index.get(), place);
        const QByteArray path(entry.path);
        if (!isChosen(path, (entry.flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0))
            continue;
        entry.flags_extended ^= GIT_INDEX_ENTRY_SKIP_WORKTREE;
        entry.path = path.constData();
        if (git_index_add(index.get(), &entry) == 0)
            paths.append(path);
    }
    return paths.isEmpty() || git_index_write(index.get()) == 0 ? std::optional(paths) : std::nullopt;
}

QByteArrayList markOutside(const QString &indexFile, const QString &folder)
{
    const QByteArray prefix = pathToBytes(folder) + '/';
    return toggleSkipping(indexFile,
                          [&prefix](const QByteArray &path, bool isMarked) {
                              return !isMarked && !path.startsWith(prefix);
                          })
        .value_or(QByteArrayList());
}

bool unmark(const QString &indexFile, const QByteArrayList &paths)
{
    const QSet<QByteArray> ours(paths.begin(), paths.end());
    return paths.isEmpty() || toggleSkipping(indexFile, [&ours](const QByteArray &path, bool isMarked) {
                                  return isMarked && ours.contains(path);
                              }).has_value();
}

} // namespace reins
