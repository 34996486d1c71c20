#include "commands/Blocking.h"
#include "commands/Families.h"
#include "util/TextPage.h"
#include "util/Tr.h"
#include "workspace/Glob.h"
#include "workspace/ProjectWalk.h"
#include "workspace/TextFile.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QJsonArray>

namespace reins {

namespace {

constexpr qsizetype mostNamesListed = 500;
constexpr qsizetype mostSearchMatches = 100;
constexpr std::chrono::seconds longestSearch{20};

/// Where a listing or a search looks.
struct FileScope
{
    QString path;
    bool isFolder = true;
    Glob glob;
    Ignored ignored = Ignored::LeftOut;
};

Result<FileScope> scopeOf(const Workspace &workspace, const QJsonObject &args)
{
    const Result<QString> path = workspace.resolve(args.value("directory").toString());
    if (!path)
        return failure(path.error());
    const QFileInfo info(workspace.source(*path));
    if (!info.exists())
        return failure(QString("%1 does not exist. List \".\" to see the whole workspace.").arg(*path));
    const Glob glob(args.value("glob").toString().trimmed());
    if (!glob.isValid())
        return failure("The glob has a brace that is not closed, or a range that runs backwards.");
    return FileScope{*path, info.isDir(), glob,
                     args.value("ignored").toBool() ? Ignored::Visited : Ignored::LeftOut};
}

QStringList remarkOnIgnored(const QStringList &leftOut)
{
    constexpr qsizetype mostNamed = 5;
    if (leftOut.isEmpty())
        return {};
    return {QString("[Left out because git ignores them: %1%2. To see them, set ignored to true.]")
                .arg(leftOut.mid(0, mostNamed).join(", "),
                     leftOut.size() > mostNamed ? QString(" and %1 more").arg(leftOut.size() - mostNamed)
                                                : QString())};
}

Result<CommandResult> listFilesCommand(const Workspace &workspace, const QJsonObject &args,
                                       const std::stop_token &stop)
{
    const Result<FileScope> scope = scopeOf(workspace, args);
    if (!scope)
        return failure(scope.error());
    if (!scope->isFolder)
        return failure(QString("%1 is a file, not a folder. Use read_file.").arg(scope->path));

    QStringList names;
    bool more = false;
    bool isEmpty = true;
    const ProjectWalk walk = walkProject(workspace, scope->path, scope->ignored, [&](const WalkEntry &entry) {
        isEmpty = false;
        if (scope->glob.chooses(entry.path, scope->path)) {
            more = names.size() == mostNamesListed;
            if (!more)
                names.append(entry.isFolder() ? entry.path + u'/' : entry.path);
        }
        return !more && !stop.stop_requested();
    });
    if (walk.rootIsUnreadable)
        return failure(QString("The folder %1 cannot be read.").arg(scope->path));

    names.sort();
    QJsonArray files;
    for (const QString &name : std::as_const(names)) {
        if (!name.endsWith(u'/'))
            files.append(name);
    }
    if (names.isEmpty())
        names.append(isEmpty ? QString("[The folder is empty.]") : QString("[No name matches the glob.]"));
    if (more) {
        names.append(QString("[Only the first %1 names are shown. List a subfolder, or use search_files.]")
                         .arg(mostNamesListed));
    }
    return CommandResult{.output = (names + remarkOnIgnored(walk.leftOut)).join(u'\n'),
                         .data = {{"files", files}}};
}

/// Models send plain text, regular expressions and globs without saying which, so each is tried.
class FileSearch
{
public:
    FileSearch(const QString &pattern, std::stop_token stop)
        : m_pattern(pattern)
        , m_expression(pattern, QRegularExpression::CaseInsensitiveOption)
        , m_glob(pattern.startsWith(u'!') ? '\\' + pattern : pattern, Qt::CaseInsensitive)
        , m_useExpression(m_expression.isValid()
                          && std::ranges::any_of(
                              pattern, [](QChar c) { return QStringView(u"\\^$.|?*+([{").contains(c); }))
        , m_stop(std::move(stop))
    {
    }

    CommandResult run(const Workspace &workspace, const FileScope &scope)
    {
        const auto visit = [&](const WalkEntry &entry) {
            if (!entry.isFolder() && scope.glob.chooses(entry.path, scope.path)) {
                if (find(entry.path) >= 0 || m_glob.chooses(entry.path, scope.path))
                    m_matches.append(entry.path);
                if (entry.isFile())
                    searchFile(workspace.source(entry.path), entry.path);
            }
            return !isOver();
        };
        ProjectWalk walk;
        if (scope.isFolder)
            walk = walkProject(workspace, scope.path, scope.ignored, visit);
        else
            searchFile(workspace.source(scope.path), scope.path);

        QStringList lines = m_matches.isEmpty() ? QStringList{"No file name or line matches."} : m_matches;
        if (isOver())
            lines.append("[The search ended early, and there may be more. Use a narrower pattern.]");
        if (m_partlyRead > 0)
            lines.append(QString("[Files searched in their first 16 MiB only: %1.]").arg(m_partlyRead));
        return {.output = (lines + remarkOnIgnored(walk.leftOut)).join(u'\n')};
    }

private:
    [[nodiscard]] bool isOver() const
    {
        return m_matches.size() >= mostSearchMatches || m_stop.stop_requested() || m_deadline.hasExpired();
    }

    [[nodiscard]] qsizetype find(QStringView line) const
    {
        const qsizetype literal = line.indexOf(m_pattern, 0, Qt::CaseInsensitive);
        return literal >= 0 || !m_useExpression ? literal : findExpression(line);
    }

    /// The cost of an expression can grow much faster than the line, and a match cannot be stopped, so a long
    /// line is matched in pieces that overlap.
    [[nodiscard]] qsizetype findExpression(QStringView line) const
    {
        constexpr qsizetype stride = 8000;
        for (qsizetype start = 0; !isOver(); start += stride) {
            // With the character before it, so that ^ and \b keep their meaning.
            qsizetype from = std::max<qsizetype>(0, start - 2);
            from += from > 0 && line[from].isLowSurrogate() ? 1 : 0;
            QString piece = line.mid(from, 2 * stride).toString();
            const bool isLast = from + piece.size() == line.size();
            piece.chop(!isLast && piece.back().isHighSurrogate() ? 1 : 0);
            const qsizetype offset = start == 0 ? 0 : (piece.front().isHighSurrogate() ? 2 : 1);
            const QRegularExpressionMatch match = m_expression.match(piece, offset);
            // The end of a piece is not the end of the line.
            const bool needsLineEnd = match.capturedEnd() == piece.size() && m_pattern.endsWith(u'$');
            if (match.hasMatch() && (isLast || !needsLineEnd))
                return from + match.capturedStart();
            if (isLast)
                break;
        }
        return -1;
    }

    void searchFile(const QString &path, const QString &name)
    {
        constexpr qsizetype excerpt = 200;
        const Result<TextFile> file = TextFile::read(path, name);
        if (!file || file->binary)
            return;
        m_partlyRead += file->isComplete() ? 0 : 1;
        const QString text = file->plainText();
        qsizetype number = 0;
        for (const QStringView line : QStringView(text).tokenize(u'\n')) {
            if (isOver())
                return;
            ++number;
            if (const qsizetype at = find(line); at >= 0) {
                const qsizetype from = line.size() > excerpt ? std::max<qsizetype>(0, at - (excerpt / 2)) : 0;
                m_matches.append(
                    QString("%1:%2: %3").arg(name, QString::number(number), excerptOf(line, from, excerpt)));
            }
        }
    }

    QString m_pattern;
    QRegularExpression m_expression;
    Glob m_glob;
    bool m_useExpression;
    std::stop_token m_stop;
    QDeadlineTimer m_deadline{longestSearch};
    QStringList m_matches;
    int m_partlyRead = 0;
};

Result<CommandResult> searchFilesCommand(const Workspace &workspace, const QJsonObject &args,
                                         const std::stop_token &stop)
{
    const Result<FileScope> scope = scopeOf(workspace, args);
    if (!scope)
        return failure(scope.error());
    const QString pattern = args.value("pattern").toString();
    if (pattern.isEmpty())
        return failure("The pattern is empty. Give the text or file name to look for.");
    return FileSearch(pattern, stop).run(workspace, *scope);
}

} // namespace

QList<Command> findingCommands(const CommandSetup &setup)
{
    using enum ArgumentSpec::Type;
    const QList<ArgumentSpec> filters{ArgumentSpec::secondaryOne("glob", Text),
                                      ArgumentSpec::secondaryOne("ignored", Boolean)};
    return {
        {.spec = {.name = "list_files",
                  .description = "List the files in a folder and below it.",
                  .arguments = QList<ArgumentSpec>{{"directory", Path, false}} + filters,
                  .generates = {{"files", List}},
                  .readsWorkspace = true,
                  .traits = {.verb = Tr::tr("List"), .shown = CommandTraits::Shown::OneLine}},
         .run = blocking(std::bind_front(listFilesCommand, setup.workspace))},
        {.spec = {.name = "search_files",
                  .description = "Find file names and lines by text or regular expression.",
                  .arguments = QList<ArgumentSpec>{{"pattern"}, ArgumentSpec::secondaryOne("directory", Path)}
                               + filters,
                  .readsWorkspace = true,
                  .traits = {.verb = Tr::tr("Search files"), .shown = CommandTraits::Shown::OneLine}},
         .run = blocking(std::bind_front(searchFilesCommand, setup.workspace))},
    };
}

} // namespace reins
