#include "sandbox/Toolchains.h"

#include "util/Folders.h"
#include "util/Json.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QResource>

namespace reins {

namespace {

const QJsonObject &knownToolchains()
{
    static const QJsonObject known =
        QJsonDocument::fromJson(QResource(":/toolchains.json").uncompressedData()).object();
    return known;
}

/// Each part of the pattern may have wildcards.
QStringList pathsMatching(const QString &folder, const QString &pattern)
{
    const QString part = pattern.section(u'/', 0, 0);
    const QString rest = pattern.section(u'/', 1);
    QStringList paths;
    for (const QString &name : part.contains(u'*') ? QDir(folder).entryList({part}) : QStringList{part}) {
        if (const QString path = folder + u'/' + name; QFileInfo::exists(path))
            paths += rest.isEmpty() ? QStringList{path} : pathsMatching(path, rest);
    }
    return paths;
}

bool isSystemPath(const QString &path)
{
    return std::ranges::any_of(QStringList{"/usr", "/bin", "/sbin"}, std::bind_front(isWithin, path));
}

/// Programs may know it by either name.
void showReadOnly(const QString &path, QList<Mount> &mounts)
{
    const QString real = QFileInfo(path).canonicalFilePath();
    if (real.isEmpty() || isWithin(QDir::home().canonicalPath(), real))
        return;
    mounts.append({Mount::Kind::ReadOnly, real, path});
    if (real != path && !isSystemPath(real))
        mounts.append({Mount::Kind::ReadOnly, real, real});
}

/// Whether a folder of programs belongs to a known toolchain.
bool addToolchainAt(const QString &programs, const Workspace &workspace, Toolchains &found)
{
    const QString root = QFileInfo(programs).path();
    const QString real = QFileInfo(root).canonicalFilePath();
    // Code could make any folder of its own look like one, with links to anywhere.
    if (real.isEmpty() || real == "/" || real == QDir::home().canonicalPath()
        || isWithin(real, workspace.root()) || isWithin(real, workspace.origin())
        || isWithin(root, workspace.root()))
        return false;
    bool isKnown = false;
    for (const QJsonValue toolchain : knownToolchains()["toolchains"].toArray()) {
        const auto isThere = [&root](const QString &mark) { return !pathsMatching(root, mark).isEmpty(); };
        if (!std::ranges::all_of(toStringList(toolchain["marks"]), isThere))
            continue;
        isKnown = true;
        for (const QString &pattern : toStringList(toolchain["shown"])) {
            for (const QString &path : pathsMatching(root, pattern))
                showReadOnly(path, found.mounts);
        }
        const QString rootVariable = toolchain["root_variable"].toString();
        if (QFileInfo(qEnvironmentVariable(qPrintable(rootVariable))).canonicalFilePath() == real)
            found.variables.insert(rootVariable, root);
        for (const QJsonValue other : toolchain["elsewhere"].toArray()) {
            const QString variable = other["variable"].toString();
            const QString path =
                qEnvironmentVariable(qPrintable(variable), withHomeExpanded(other["path"].toString()));
            showReadOnly(path, found.mounts);
            if (!variable.isEmpty() && QFileInfo::exists(path))
                found.variables.insert(variable, path);
        }
    }
    return isKnown;
}

/// The folder of the interpreter from which an environment was made.
QString homeOfEnvironment(const QString &settingsFile)
{
    static const QRegularExpression home(R"(^home\s*=\s*(/.*\S))", QRegularExpression::MultilineOption);
    QFile settings(settingsFile);
    if (!QFileInfo(settingsFile).isFile() || !settings.open(QIODevice::ReadOnly))
        return {};
    return QDir::cleanPath(home.match(QString::fromUtf8(settings.read(4096))).captured(1));
}

/// Follows the links that lead from an environment to its interpreter. Nothing if they lead anywhere unknown.
std::optional<QList<Mount>> mountsBehind(QFileInfo program, const QString &home, const Workspace &workspace)
{
    constexpr int mostLinks = 40;
    const QString own = program.path();
    Toolchains found;
    const auto isShown = [&](const QString &folder) {
        return isSystemPath(folder) || addToolchainAt(folder, workspace, found);
    };
    for (int links = 0; program.isSymLink() && links < mostLinks; ++links) {
        if (program.path() != own && !isWithin(program.path(), "/etc") && !isShown(program.path()))
            found.mounts.append({Mount::Kind::Link, program.symLinkTarget(), program.filePath()});
        program.setFile(program.symLinkTarget());
    }
    if (!program.isFile() || !isShown(program.path() == own ? home : program.path()))
        return std::nullopt;
    return found.mounts;
}

} // namespace

Toolchains Toolchains::ofUser(const Workspace &workspace)
{
    Toolchains found;
    const QJsonObject system = knownToolchains()["system"].toObject();
    for (const QString &folder : system.keys()) {
        for (const QString &pattern : toStringList(system[folder])) {
            for (const QString &path : pathsMatching(folder, pattern))
                found.mounts.append({Mount::Kind::ReadOnly, QFileInfo(path).canonicalFilePath(), path});
        }
    }
    for (const QString &entry : qEnvironmentVariable("PATH").split(u':')) {
        const QString folder = QDir::cleanPath(entry);
        if (!folder.startsWith(u'/') || found.programFolders.contains(folder))
            continue;
        if (!isSystemPath(folder) && !addToolchainAt(folder, workspace, found))
            continue;
        found.programFolders.append(folder);
        if (const QString home = homeOfEnvironment(folder + "/../pyvenv.cfg"); !home.isEmpty())
            found.mounts +=
                mountsBehind(QFileInfo(folder + "/python"), home, workspace).value_or(QList<Mount>());
    }
    return found;
}

std::optional<ProjectEnvironment> ProjectEnvironment::find(const Workspace &workspace)
{
    for (const QString &name : QStringList{".venv", "venv"}) {
        const QString home = isPlainlyWithin(workspace.root(), name)
                                 ? homeOfEnvironment(workspace.absolute(name + "/pyvenv.cfg"))
                                 : QString();
        if (home.isEmpty())
            continue;
        if (const auto mounts =
                mountsBehind(QFileInfo(workspace.source(name + "/bin/python")), home, workspace))
            return ProjectEnvironment{workspace.rootForCode() + u'/' + name, *mounts};
    }
    return std::nullopt;
}

} // namespace reins
