#include "workspace/ProjectSurvey.h"

#include "util/System.h"
#include "util/Tr.h"
#include "workspace/Git.h"
#include "workspace/ProjectWalk.h"
#include "workspace/Python.h"
#include "workspace/TextFile.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSysInfo>

#include <filesystem>

namespace reins {

static QStringList instructionNames()
{
    return {"AGENTS.md", "CLAUDE.md"};
}

Project surveyProject(const Workspace &workspace)
{
    constexpr qsizetype mostFiles = 60;
    constexpr qsizetype mostChanges = 15;
    // Reading one of these takes much of a small window, which the agent should know beforehand.
    constexpr qint64 largeFile = 8192;
    Project project{.system =
                        QSysInfo::prettyProductName() + ", with " + QFileInfo(shellProgram()).fileName()};
    if (Python::find({}))
        project.system += " and python3";
    walkProject(workspace, ".", Ignored::LeftOut, [&](const WalkEntry &entry) {
        project.hasMoreFiles = project.files.size() == mostFiles;
        if (project.hasMoreFiles)
            return false;
        project.files.append(entry.isFolder() ? entry.path + u'/' : entry.path);
        if (entry.isLink())
            project.files.last() += " (link)";
        if (const qint64 size = entry.isFile() ? QFileInfo(workspace.absolute(entry.path)).size() : 0;
            size > largeFile)
            project.files.last() += QString(" (%1 KB)").arg(size / 1000);
        return true;
    });
    if (const std::optional<GitRepository> repository = GitRepository::around(workspace))
        project.gitStatus = repository->status(mostChanges);
    return project;
}

bool isInstructionFile(const QString &path)
{
    return instructionNames().contains(path.section(u'/', -1), Qt::CaseInsensitive);
}

static Result<FoundInstructions> readInstructions(const QString &path, const QString &top,
                                                  const QString &name)
{
    // More than this fits no prompt.
    constexpr qsizetype mostCharacters = 200'000;
    const Result<QString> target = resolveWithin(top, path, LastLink::Follow);
    if (!target)
        return failure(
            Tr::tr("%1 is not read, because it is a link that leads out of the project.").arg(name));
    const Result<TextFile> file = TextFile::read(top + u'/' + *target, name);
    if (!file || file->binary)
        return failure(Tr::tr("%1 cannot be read as text, so the agent does not get it.").arg(name));

    FoundInstructions found{{name, file->plainText().left(mostCharacters).trimmed()},
                            {QCryptographicHash::hash(file->bytes, QCryptographicHash::Sha256)}};
    std::error_code notALink;
    const QByteArray link =
        std::filesystem::read_symlink(QFileInfo(path).filesystemFilePath(), notALink).c_str();
    if (!notALink)
        found.hashes.append(QCryptographicHash::hash(link, QCryptographicHash::Sha256));
    return found;
}

static void searchFolder(const QDir &folder, const QString &top, const QDir &workspace,
                         InstructionSearch &search)
{
    for (const QString &usualName : instructionNames()) {
        // The filter takes any letter case, and capitals sort first.
        const QStringList names = folder.entryList({usualName}, QDir::Files | QDir::System, QDir::Name);
        if (names.isEmpty())
            continue;
        const QString path = folder.filePath(names.contains(usualName) ? usualName : names.first());
        const Result<FoundInstructions> found = readInstructions(path, top, workspace.relativeFilePath(path));
        if (!found)
            search.problems.append(found.error());
        else if (!found->file.text.isEmpty())
            search.found.append(*found);
    }
}

InstructionSearch findInstructions(const Workspace &workspace)
{
    const std::optional<GitRepository> repository = GitRepository::around(workspace);
    const QString top = repository ? repository->root() : workspace.root();
    InstructionSearch search{.inRepository = repository.has_value()};
    QString folder = top;
    for (const QString &name : (repository ? repository->prefix() : QString()).split(u'/')) {
        searchFolder(folder, top, workspace.root(), search);
        folder += u'/' + name;
    }
    return search;
}

} // namespace reins
