#include "workspace/GitRefs.h"

#include "util/PathBytes.h"
#include "util/Tr.h"
#include "workspace/Git.h"
#include "workspace/GitObject.h"

#include <QFileInfo>

#include <git2.h>

namespace reins {

namespace {

constexpr QLatin1StringView symbolicMark("ref: ");

/// Empty unless it is a file that names a path.
QString pathNamedIn(const QString &file)
{
    QFile text(file);
    if (!QFileInfo(file).isFile() || !text.open(QIODevice::ReadOnly))
        return {};
    const QString named = pathFromBytes(text.readLine(4096)).remove("gitdir:").trimmed();
    return realPath(named, file.section(u'/', 0, -2)).value_or(QString());
}

QString workTreeOf(const QString &git)
{
    startLibGit2();
    const auto config =
        QFileInfo(git + "/config").isFile()
            ? gitObject(git_config_free, git_config_open_ondisk, pathToBytes(git + "/config").constData())
            : nullptr;
    git_buf value = {};
    if (!config || git_config_get_string_buf(&value, config.get(), "core.worktree") != 0)
        return {};
    const QString named = pathFromBytes(value.ptr);
    git_buf_dispose(&value);
    return realPath(named, git).value_or(QString());
}

std::shared_ptr<git_repository> openRepositoryAt(const QString &top)
{
    startLibGit2();
    return RepositoryPlaces::at(top)
               ? gitObject(git_repository_free, git_repository_open_ext, pathToBytes(top).constData(),
                           GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr)
               : nullptr;
}

QString valueOfRef(const git_reference *ref)
{
    const char *target = git_reference_symbolic_target(ref);
    return target ? symbolicMark + pathFromBytes(target)
                  : QString::fromLatin1(git_oid_tostr_s(git_reference_target(ref)));
}

bool setRef(git_repository *repository, const RefMove &move)
{
    const QByteArray name = pathToBytes(move.name);
    constexpr const char *message = "reins: rewind";
    if (move.after.isEmpty())
        return git_reference_remove(repository, name.constData()) == 0;
    if (move.after.startsWith(symbolicMark))
        return gitObject(git_reference_free, git_reference_symbolic_create, repository, name.constData(),
                         pathToBytes(move.after.sliced(symbolicMark.size())).constData(), 1, message)
               != nullptr;
    git_oid id;
    return git_oid_fromstr(&id, qPrintable(move.after)) == 0
           && gitObject(git_reference_free, git_reference_create, repository, name.constData(), &id, 1,
                        message);
}

/// Null before the first commit.
std::shared_ptr<git_tree> treeOfHead(git_repository *repository)
{
    const auto tree = gitObject(git_object_free, git_revparse_single, repository, "HEAD^{tree}");
    return tree ? gitObject(git_tree_free, git_tree_lookup, repository, git_object_id(tree.get())) : nullptr;
}

} // namespace

std::optional<RepositoryPlaces> RepositoryPlaces::at(const QString &top)
{
    const QString git = top + "/.git";
    const QFileInfo entry(git);
    if (entry.isSymLink())
        return std::nullopt;
    if (entry.isDir())
        return QFileInfo::exists(git + "/commondir") ? std::nullopt
                                                     : std::optional(RepositoryPlaces{top, git, git});
    const QString own = pathNamedIn(git);
    if (own.isEmpty())
        return std::nullopt;
    if (const QString common = pathNamedIn(own + "/commondir"); !common.isEmpty()) {
        const bool pointsBack =
            own.section(u'/', 0, -2) == common + "/worktrees" && pathNamedIn(own + "/gitdir") == git;
        return pointsBack ? std::optional(RepositoryPlaces{top, own, common}) : std::nullopt;
    }
    return workTreeOf(own) == top ? std::optional(RepositoryPlaces{top, own, own}) : std::nullopt;
}

QMap<QString, QString> refsOf(const QString &top)
{
    const auto repository = openRepositoryAt(top);
    const auto all =
        repository ? gitObject(git_reference_iterator_free, git_reference_iterator_new, repository.get())
                   : nullptr;
    const auto head =
        all ? gitObject(git_reference_free, git_reference_lookup, repository.get(), "HEAD") : nullptr;
    if (!head)
        return {};
    QMap<QString, QString> refs{{"HEAD", valueOfRef(head.get())}};
    while (const auto ref = gitObject(git_reference_free, git_reference_next, all.get()))
        refs.insert(pathFromBytes(git_reference_name(ref.get())), valueOfRef(ref.get()));
    return refs;
}

Result<> moveRefs(const QString &top, const QList<RefMove> &moves)
{
    const auto repository = openRepositoryAt(top);
    const auto index =
        repository ? gitObject(git_index_free, git_repository_index, repository.get()) : nullptr;
    if (!index)
        return failure(Tr::tr("The repository %1 cannot be opened.").arg(top));
    const auto before = treeOfHead(repository.get());
    const auto staged = gitObject(git_diff_free, git_diff_tree_to_index, repository.get(), before.get(),
                                  index.get(), nullptr);
    for (const RefMove &move : moves) {
        if (!setRef(repository.get(), move))
            return failure(
                Tr::tr("%1 cannot be set: %2.")
                    .arg(move.name, QString::fromUtf8(git_error_last() ? git_error_last()->message : "")));
    }
    const auto after = treeOfHead(repository.get());
    const bool isSame = before && after
                            ? git_oid_equal(git_tree_id(before.get()), git_tree_id(after.get())) != 0
                            : before == after;
    if (isSame || !staged || git_diff_num_deltas(staged.get()) > 0)
        return {};
    if ((after ? git_index_read_tree(index.get(), after.get()) : git_index_clear(index.get())) != 0
        || git_index_write(index.get()) != 0)
        return failure(Tr::tr("The index of %1 cannot be written. Run “git reset” there.").arg(top));
    return {};
}

} // namespace reins
