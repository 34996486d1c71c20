#include "engine/rewind/UserEdits.h"

#include "engine/rewind/Versions.h"
#include "util/Sha256.h"

namespace reins {

namespace {

struct UserEdit
{
    FileState before;
    FileState after;
};

/// Oldest first, without those that a rewind has taken back.
QList<UserEdit> userEditsAfter(const QList<PathVersion> &versions, qint64 since)
{
    QList<UserEdit> edits;
    const auto isAfter = [&](qsizetype at) { return at >= 0 && versions[at].seq > since; };
    for (qsizetype at = versions.size() - 1; isAfter(at);) {
        const PathVersion &version = versions[at];
        at = originOf(versions, at);
        if (version.by != ChangedBy::User)
            continue;
        while (isAfter(at) && versions[at].by == ChangedBy::User)
            --at;
        edits.prepend({at < 0 ? FileState() : versions[at].state, version.state});
    }
    return edits;
}

std::optional<MergedText> mergeEdit(Journal &journal, const QString &root, const UserEdit &edit,
                                    const PathChange &change, Conflicts conflicts)
{
    const auto textOf = [&](const FileState &state) {
        const std::optional<VersionBytes> version = bytesOfVersion(journal, root, change.path, state);
        const bool isText = state.kind == FileState::Kind::File || state.kind == FileState::Kind::Absent;
        return version && isText && version->size <= largestDiffed ? std::optional(version->bytes)
                                                                   : std::nullopt;
    };
    const auto base = textOf(edit.before);
    const auto mine = textOf(edit.after);
    const auto theirs = change.content ? change.content : textOf(change.to);
    return base && mine && theirs ? mergeTexts(*base, *mine, *theirs, conflicts) : std::nullopt;
}

} // namespace

qsizetype originOf(const QList<PathVersion> &versions, qsizetype at)
{
    const PathVersion &version = versions[at];
    if (version.by != ChangedBy::Rewind)
        return at - 1;
    qsizetype origin = at - 1;
    while (origin >= 0 && !areAlike(versions[origin].state, version.state))
        --origin;
    // A merge is like no earlier version.
    return origin < 0 && version.state.kind != FileState::Kind::Absent ? at - 1 : origin;
}

bool belongsToEnvironment(const FileHistory &history, const QString &path)
{
    static const QStringList names{"pyvenv.cfg", "lib64", ".gitignore", "share"};
    return history.contains(path + "/pyvenv.cfg")
           || (names.contains(path.section(u'/', -1))
               && history.contains(path.section(u'/', 0, -2) + "/pyvenv.cfg"));
}

bool runChangedAfter(const QList<PathVersion> &versions, qint64 since)
{
    return std::ranges::any_of(versions, [since](const PathVersion &version) {
        return version.seq > since && version.by != ChangedBy::User;
    });
}

void setContent(PathChange &change, const QByteArray &content, int mode)
{
    change.to = {.kind = FileState::Kind::File, .mode = mode, .hash = Sha256::of(content)};
    change.content = content;
}

void carryUserEdits(Journal &journal, const QString &root, const QList<PathVersion> &versions, qint64 since,
                    Conflicts conflicts, PathChange &change)
{
    for (const auto &[before, after] : userEditsAfter(versions, since)) {
        if (areAlike(before, after) || areAlike(after, change.to))
            continue;
        const bool areFiles = after.kind == FileState::Kind::File && change.to.kind == FileState::Kind::File;
        if (areFiles && before.kind == after.kind && before.hash == after.hash) {
            change.to.mode = after.mode;
            continue;
        }
        if (!areAlike(before, change.to)) {
            const auto merged =
                areFiles ? mergeEdit(journal, root, {before, after}, change, conflicts) : std::nullopt;
            change.conflicts = change.conflicts || !merged || merged->hadConflicts;
            if (merged)
                setContent(change, merged->text, before.mode == after.mode ? change.to.mode : after.mode);
            if (merged || conflicts == Conflicts::Theirs)
                continue;
        }
        change.to = after;
        change.content.reset();
    }
}

} // namespace reins
