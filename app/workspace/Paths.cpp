#include "workspace/Paths.h"

#include "util/PathBytes.h"

#include <QDir>

#include <array>
#include <climits>

#include <unistd.h>

namespace reins {

namespace {

constexpr int mostLinksInPath = 40;
constexpr qsizetype longestPath = 4096;

QString expandHome(const QString &path)
{
    return path == u"~" || path.startsWith(u"~/") ? QDir::homePath() + path.mid(1) : path;
}

// QFileInfo::symLinkTarget() drops "link/.." as text, which is not where the system would go.
QString storedLinkTarget(const QString &path)
{
    std::array<char, PATH_MAX> target;
    const ssize_t length = readlink(pathToBytes(path).constData(), target.data(), target.size());
    return length > 0 ? pathFromBytes(QByteArray(target.data(), length)) : QString();
}

bool namesGitFolder(const QString &path)
{
    return std::ranges::any_of(path.tokenize(u'/'), [](QStringView name) {
        return name.compare(u".git", Qt::CaseInsensitive) == 0;
    });
}

} // namespace

bool isWithin(const QString &path, const QString &folder)
{
    return path == folder || path.startsWith(folder.endsWith(u'/') ? folder : folder + u'/');
}

QStringList foldersAbove(QString path)
{
    QStringList folders;
    for (path.truncate(path.lastIndexOf(u'/')); !path.isEmpty(); path.truncate(path.lastIndexOf(u'/')))
        folders.append(path);
    return folders;
}

/// `real` has no links in it, and no slash at its end.
static Result<QString> followFrom(QString real, const QString &path, LastLink lastLink)
{
    QStringList pending = path.split(u'/', Qt::SkipEmptyParts);
    if (path.startsWith(u'/'))
        real.clear();
    int links = 0;
    while (!pending.isEmpty()) {
        const QString name = pending.takeFirst();
        if (name == ".")
            continue;
        if (name == "..") {
            real.truncate(real.lastIndexOf(u'/'));
            continue;
        }
        const bool keep = pending.isEmpty() && lastLink == LastLink::Keep;
        const QString target = keep ? QString() : storedLinkTarget(real + u'/' + name);
        if (target.isEmpty()) {
            real += u'/' + name;
            continue;
        }
        if (++links > mostLinksInPath)
            return failure(QString("%1 leads into a loop of symbolic links.").arg(path));
        if (target.startsWith(u'/'))
            real.clear();
        pending = target.split(u'/', Qt::SkipEmptyParts) + pending;
    }
    return real.isEmpty() ? QString("/") : real;
}

Result<QString> realPath(const QString &path, const QString &base, LastLink lastLink)
{
    const QString given = expandHome(path);
    return followFrom({}, given.startsWith(u'/') ? given : QString(base + u'/' + given), lastLink);
}

Result<QString> resolveWithin(const QString &root, const QString &path, LastLink lastLink)
{
    if (path.size() > longestPath)
        return failure("The path is too long.");
    if (path.contains(QChar::Null))
        return failure("A path cannot contain a NUL character.");
    const Result<QString> real = followFrom(root == "/" ? QString() : root, expandHome(path), lastLink);
    if (!real)
        return real;
    if (!isWithin(*real, root)) {
        const bool throughLink = isWithin(QDir::cleanPath(QDir(root).filePath(expandHome(path))), root);
        return failure(throughLink ? QString("%1 is a link that leads outside the workspace.").arg(path)
                                   : QString("%1 is outside the workspace. Use a relative path, such as %2.")
                                         .arg(path, QFileInfo(*real).fileName()));
    }
    QString relative = *real == root ? QString(".") : real->mid(root.size() + 1);
    if (namesGitFolder(relative) || namesGitFolder(path))
        return failure(QString("%1 is part of a .git folder, which file commands do not touch.").arg(path));
    return relative;
}

bool isPlainlyWithin(const QString &root, const QString &path, LastLink lastLink)
{
    return resolveWithin(root, path, lastLink).value_or(QString()) == path;
}

} // namespace reins
