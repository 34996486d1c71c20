#include "engine/rewind/ChangeText.h"

#include "engine/rewind/Versions.h"
#include "projection/Presenter.h"
#include "util/Tr.h"
#include "workspace/SecretSearch.h"

namespace reins {

namespace {

/// A file is a file, whether or not a copy of it is kept.
FileState::Kind plainKindOf(const FileState &state)
{
    return state.kind == FileState::Kind::Skipped ? FileState::Kind::File : state.kind;
}

bool isExecutableFile(const FileState &state)
{
    constexpr int ownerMayRun = 0100;
    return state.kind == FileState::Kind::File && (state.mode & ownerMayRun) != 0;
}

QString removalText(const FileState &state)
{
    if (state.kind == FileState::Kind::Absent)
        return {};
    if (state.kind == FileState::Kind::Folder)
        return Tr::tr("The folder is removed.\n");
    return state.kind == FileState::Kind::Link ? Tr::tr("The symbolic link is removed.\n")
                                               : Tr::tr("The file is removed.\n");
}

QString creationText(const FileState &state)
{
    if (state.kind == FileState::Kind::Absent)
        return {};
    if (state.kind == FileState::Kind::Folder)
        return Tr::tr("A folder is created.\n");
    if (state.kind == FileState::Kind::Link)
        return Tr::tr("A symbolic link is created.\n");
    return isExecutableFile(state) ? Tr::tr("An executable file is created.\n")
                                   : Tr::tr("A file is created.\n");
}

/// What a diff does not show.
QString remarkOnChange(const FileState &from, const FileState &to)
{
    if (plainKindOf(from) != plainKindOf(to))
        return removalText(from) + creationText(to);
    if (from.kind != to.kind || from.mode == to.mode)
        return {};
    QString sentence = Tr::tr("Its permissions change from %1 to %2.\n");
    if (isExecutableFile(from) != isExecutableFile(to)) {
        sentence = isExecutableFile(to) ? Tr::tr("It becomes executable: permissions %1 to %2.\n")
                                        : Tr::tr("It is no longer executable: permissions %1 to %2.\n");
    }
    return sentence.arg(QString::number(from.mode, 8), QString::number(to.mode, 8));
}

} // namespace

QString textOfChange(Journal &journal, const QString &root, const PathChange &change, Direction direction)
{
    if (change.ref)
        return refMoveText(*change.ref) + u'\n';
    if (!change.movedFrom.isEmpty())
        return Tr::tr("It is moved back from %1, with all that it holds.\n").arg(change.movedFrom);
    std::optional<VersionBytes> from = bytesOfVersion(journal, root, change.path, change.from);
    std::optional<VersionBytes> to = change.content ? VersionBytes{change.content->size(), *change.content}
                                                    : bytesOfVersion(journal, root, change.path, change.to);
    const bool backwards = direction == Direction::Backwards;
    if (backwards)
        std::swap(from, to);
    const QString remark =
        backwards ? remarkOnChange(change.to, change.from) : remarkOnChange(change.from, change.to);
    if (!from || !to)
        return remark + Tr::tr("There is no copy to compare.\n");
    if (std::max(from->size, to->size) > largestDiffed)
        return remark
               + Tr::tr("From %L1 to %L2 bytes. No diff is made above %3 MiB.\n")
                     .arg(from->size)
                     .arg(to->size)
                     .arg(largestDiffedMiB);
    if (from->bytes != to->bytes && (from->bytes.contains('\0') || to->bytes.contains('\0')))
        return remark
               + Tr::tr("It is a binary file, and goes from %L1 to %L2 bytes.\n")
                     .arg(from->size)
                     .arg(to->size);
    return remark + diffWithoutSecrets(from->bytes, to->bytes, change.path);
}

} // namespace reins
