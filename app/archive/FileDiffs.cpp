#include "archive/FileDiffs.h"

#include "util/Tr.h"
#include "workspace/SecretSearch.h"

namespace reins {

static bool isExecutableFile(const FileState &state)
{
    return state.kind == FileState::Kind::File && (state.mode & 0100) != 0;
}

static bool isSameFile(const FileState &left, const FileState &right)
{
    return left.kind == right.kind && left.hash == right.hash
           && isExecutableFile(left) == isExecutableFile(right);
}

static QString fileKindText(const FileState &state)
{
    switch (state.kind) {
    case FileState::Kind::Absent:
        return Tr::tr("absent");
    case FileState::Kind::File:
        return isExecutableFile(state) ? Tr::tr("executable file") : Tr::tr("file");
    case FileState::Kind::Folder:
        return Tr::tr("folder");
    case FileState::Kind::Link:
        return Tr::tr("link");
    case FileState::Kind::Skipped:
        break;
    }
    return Tr::tr("file of which no copy was kept");
}

QString diffOfFiles(const QMap<QString, FileVersions> &files, const BlobReader &read)
{
    constexpr qsizetype mostBytes = qsizetype{4} * 1024 * 1024;
    QString text;
    for (const auto &[path, edit] : files.asKeyValueRange()) {
        if (isSameFile(edit.before, edit.after))
            continue;
        const QString name = path.simplified();
        if (const QString was = fileKindText(edit.before), is = fileKindText(edit.after); was != is)
            text += QString("%1: %2 → %3\n").arg(name, was, is);
        const bool room = text.size() < mostBytes;
        const QByteArray before = room ? read(edit.before.hash) : QByteArray();
        const QByteArray after = room ? read(edit.after.hash) : QByteArray();
        if (room && std::max(before.size(), after.size()) <= mostBytes)
            text += diffWithoutSecrets(before, after, name);
        else if (edit.before.hash != edit.after.hash)
            text += Tr::tr("%1: differs; too much to show").arg(name) + '\n';
    }
    return text;
}

} // namespace reins
