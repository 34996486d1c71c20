#include "workspace/GitRefs.h"

#include "util/PathBytes.h"
#include "util/Tr.h"
#include "workspace/Git.h"
#include "workspace/GitObject.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <git2.h>

namespace reins {

namespace {

constexpr QLatin1StringView symbolicMark("ref: ");
constexpr QLatin1StringView stashRef("refs/stash");
/// Each stands for a merge or the like that waits for its conflicts to be settled.
constexpr std::array pendingHeads{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"};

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

QString stashLogOf(git_repository *repository)
{
    return pathFromBytes(git_repository_commondir(repository)) + "logs/" + stashRef;
}

bool setStashes(git_repository *repository, const QString &log)
{
    QSaveFile file(stashLogOf(repository));
    return QDir().mkpath(QFileInfo(file.fileName()).path()) && file.open(QIODevice::WriteOnly)
           && file.write(pathToBytes(log)) >= 0 && file.commit();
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
    return git_oid_fromstr(&id, qPrintable(move.after.section(u'\n', 0, 0))) == 0
           && gitObject(git_reference_free, git_reference_create, repository, name.constData(), &id, 1,
                        message)
           && (move.name != stashRef || setStashes(repository, move.after.section(u'\n', 1)));
}

/// Null before the first commit.
std::shared_ptr<git_tree> treeOfHead(git_repository *repository)
{
    const auto tree = gitObject(git_object_free, git_revparse_single, repository, "HEAD^{tree}");
    return tree ? gitObject(git_tree_free, git_tree_lookup, repository, git_object_id(tree.get())) : nullptr;
}

/// Takes the index from one commit to another, except where something else is staged.
bool follow(git_index *index, git_diff *between)
{
    for (std::size_t place = 0; place < git_diff_num_deltas(between); ++place) {
        const git_diff_delta *delta = git_diff_get_delta(between, place);
        const git_index_entry *staged = git_index_get_bypath(index, delta->old_file.path, 0);
        if (staged ? git_oid_equal(&staged->id, &delta->old_file.id) == 0 : delta->status != GIT_DELTA_ADDED)
            continue;
        const git_index_entry entry{
            .mode = delta->new_file.mode, .id = delta->new_file.id, .path = delta->new_file.path};
        if ((delta->status == GIT_DELTA_DELETED ? git_index_remove(index, entry.path, 0)
                                                : git_index_add(index, &entry))
            != 0)
            return false;
    }
    return true;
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
    for (const char *name : pendingHeads) {
        if (const auto ref = gitObject(git_reference_free, git_reference_lookup, repository.get(), name))
            refs.insert(QString::fromLatin1(name), valueOfRef(ref.get()));
    }
    // The ref is only the latest stash. The others are in its log.
    if (QFile log(stashLogOf(repository.get())); refs.contains(stashRef) && log.open(QIODevice::ReadOnly))
        refs[stashRef] += u'\n' + pathFromBytes(log.readAll());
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
    for (const RefMove &move : moves) {
        if (!setRef(repository.get(), move))
            return failure(
                Tr::tr("%1 cannot be set: %2.")
                    .arg(move.name, QString::fromUtf8(git_error_last() ? git_error_last()->message : "")));
    }
    const auto after = treeOfHead(repository.get());
    const auto between =
        gitObject(git_diff_free, git_diff_tree_to_tree, repository.get(), before.get(), after.get(), nullptr);
    const bool endsAMerge =
        after && std::ranges::any_of(moves, [](const RefMove &move) {
            return move.after.isEmpty() && move.name.endsWith("_HEAD") && !move.name.contains(u'/');
        });
    if (!endsAMerge && (!between || git_diff_num_deltas(between.get()) == 0))
        return {};
    const bool followed = endsAMerge ? git_index_read_tree(index.get(), after.get()) == 0
                                           && git_repository_state_cleanup(repository.get()) == 0
                                     : follow(index.get(), between.get());
    if (!followed || git_index_write(index.get()) != 0)
        return failure(Tr::tr("The index of %1 cannot be written. Run “git reset” there.").arg(top));
    return {};
}

} // namespace reins
