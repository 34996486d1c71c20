#include "workspace/Python.h"

#include "util/Tr.h"
#include "workspace/Paths.h"

#include <QDir>
#include <QStandardPaths>

namespace reins {

namespace {

QString prefixOfProgram(const QString &program)
{
    return program.section(u'/', 0, -3);
}

/// ~/.local has a bin and a lib/python3.x too, but no standard library, and must not be shown.
bool holdsStandardLibrary(const QString &prefix)
{
    const QDir lib(prefix + "/lib");
    return std::ranges::any_of(lib.entryList({"python3*", "pypy3*"}, QDir::Dirs),
                               [&lib](const QString &name) { return lib.exists(name + "/os.py"); });
}

/// What shows one of the links that lead to an interpreter, or the interpreter itself.
std::optional<Mount> mountForProgram(const QFileInfo &program)
{
    const QString prefix = prefixOfProgram(program.filePath());
    if (prefix.isEmpty() || isWithin(prefix, "/usr"))
        return {};
    const QString realPrefix = QFileInfo(prefix).canonicalFilePath();
    if ((QFileInfo::exists(prefix + "/pyvenv.cfg") || holdsStandardLibrary(prefix))
        && !isWithin(QDir::home().canonicalPath(), realPrefix))
        return Mount{Mount::Kind::ReadOnly, realPrefix, prefix};
    if (program.isSymLink())
        return Mount{Mount::Kind::Link, program.symLinkTarget(), program.filePath()};
    return Mount{Mount::Kind::ReadOnly, program.canonicalFilePath(), program.filePath()};
}

} // namespace

Result<Python> Python::find(const QString &chosen)
{
    QString path = chosen.isEmpty() ? QString("/usr/bin/python3") : chosen;
    if (!path.contains(u'/'))
        path = QStandardPaths::findExecutable(path);
    // The last link stays, since a virtual environment is known by where that link lies.
    QFileInfo program(realPath(path, QDir::currentPath(), LastLink::Keep).value_or(QString()));
    if (!program.isFile() || !program.isExecutable()) {
        return failure(chosen.isEmpty()
                           ? Tr::tr("Python is not installed. Install python3, or choose an interpreter.")
                           : Tr::tr("The chosen Python, %1, is not a program. Choose an interpreter, such as "
                                    "bin/python in a virtual environment.")
                                 .arg(chosen));
    }

    Python python{.program = program.filePath()};
    if (!chosen.isEmpty())
        python.programFolders.append(program.path());
    constexpr int mostLinks = 40;
    for (int links = 0; links < mostLinks && program.exists(); ++links) {
        if (const std::optional<Mount> mount = mountForProgram(program))
            python.mounts.append(*mount);
        program.setFile(program.symLinkTarget());
    }
    return python;
}

} // namespace reins
