#include "commands/Blocking.h"
#include "commands/Families.h"
#include "web/Documents.h"
#include "workspace/TextFile.h"
#include "workspace/Walk.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QJsonArray>
#include <QRegularExpression>

namespace reins {

namespace {

constexpr qsizetype mostCharactersRead = 60'000;
constexpr qsizetype mostNamesListed = 500;
constexpr qsizetype mostSearchMatches = 100;
constexpr std::chrono::seconds longestSearch{20};

/// Where the text goes on after so many more lines.
qsizetype skipLines(const QString &text, qsizetype position, qint64 lines)
{
    for (; lines > 0 && position < text.size(); --lines) {
        const qsizetype end = text.indexOf(u'\n', position);
        position = end < 0 ? text.size() : end + 1;
    }
    return position;
}

qsizetype countLines(QStringView text)
{
    return text.count(u'\n') + (text.isEmpty() || text.endsWith(u'\n') ? 0 : 1);
}

/// Whole lines that fit a result, followed by a note on how to read on.
QString pageOf(const QString &text, qint64 first, qint64 limit)
{
    const qsizetype start = skipLines(text, 0, first - 1);
    const qsizetype end = limit > 0 ? skipLines(text, start, limit) : text.size();
    QString page = text.mid(start, std::min(end - start, mostCharactersRead));
    if (start + page.size() == text.size())
        return page;

    if (page.contains(u'\n')) {
        page.truncate(page.lastIndexOf(u'\n') + 1);
    } else {
        page.chop(page.back().isHighSurrogate() ? 1 : 0);
        page += "\n[This line is cut short; a program can read the rest of it.]";
        if (skipLines(text, start, 1) == text.size())
            return page;
        return page + QString("\n[Read on with offset %1.]").arg(first + 1);
    }
    const qint64 next = first + countLines(page);
    return page
           + QString("[Lines %1 to %2 of %3. Read on with offset %4.]")
                 .arg(first)
                 .arg(next - 1)
                 .arg(countLines(text))
                 .arg(next);
}

Result<CommandResult> linesAskedFor(const QString &text, const QJsonObject &args, const QString &notes)
{
    const qint64 first = std::max<qint64>(1, args.value("offset").toInteger());
    if (const qsizetype lines = countLines(text); first > lines)
        return failure(QString("The offset is past the last line, which is %1.").arg(lines) + notes);
    return CommandResult{.output = pageOf(text, first, args.value("limit").toInteger()) + notes};
}

Result<CommandResult> readFileCommand(const Workspace &workspace, const QJsonObject &args,
                                      const std::stop_token &stop)
{
    const Result<QString> path = workspace.resolve(args.value("filename").toString());
    if (!path)
        return failure(path.error());
    const Result<TextFile> file = TextFile::read(workspace.absolute(*path), *path);
    if (!file)
        return failure(file.error());
    if (isPdf(file->bytes)) {
        const Result<Page> pdf = readPdfFile(workspace.absolute(*path), stop);
        return pdf ? linesAskedFor(pdf->text, args, pdf->cutRemark()) : failure(pdf.error());
    }
    const QString size = QString::number(file->size);
    if (file->binary)
        return failure(QString("%1 is a binary file of %2 bytes, not text.").arg(*path, size));

    const QString text = file->plainText();
    QString notes;
    if (!file->isComplete()) {
        notes +=
            QString("\n[%1 has %2 bytes. read_file reaches its first 16 MiB; a program can read the rest.]")
                .arg(*path, size);
    }
    if (file->lossy) {
        notes += QString("\n[Some bytes are not valid %1, and are shown as %2.]")
                     .arg(QLatin1String(QStringConverter::nameForEncoding(file->encoding)),
                          QChar(QChar::ReplacementCharacter));
    }
    if (text.isEmpty())
        return CommandResult{.output = QString("[%1 is empty.]").arg(*path)};
    return linesAskedFor(text, args, notes);
}

Result<CommandResult> listFilesCommand(const Workspace &workspace, const QJsonObject &args)
{
    const Result<QString> folder = workspace.resolve(args.value("directory").toString());
    if (!folder)
        return failure(folder.error());
    const QFileInfo info(workspace.absolute(*folder));
    if (!info.exists())
        return failure(QString("%1 does not exist. List \".\" to see the whole workspace.").arg(*folder));
    if (!info.isDir())
        return failure(QString("%1 is a file, not a folder. Use read_file.").arg(*folder));

    const QString prefix = *folder == "." ? QString() : *folder + u'/';
    QStringList names;
    bool more = false;
    const QStringList unreadable = walkFolder(info.filePath(), [&](const WalkEntry &entry) {
        if (entry.isGit())
            return true;
        more = names.size() == mostNamesListed;
        if (!more)
            names.append(prefix + entry.path + (entry.isFolder() ? QString("/") : QString()));
        return !more;
    });
    if (unreadable.contains(QString()))
        return failure(QString("The folder %1 cannot be read.").arg(*folder));

    names.sort();
    QJsonArray files;
    for (const QString &name : std::as_const(names)) {
        if (!name.endsWith(u'/'))
            files.append(name);
    }
    if (names.isEmpty())
        names.append("[The folder is empty.]");
    if (more) {
        names.append(QString("[Only the first %1 names are shown. List a subfolder, or use search_files.]")
                         .arg(mostNamesListed));
    }
    return CommandResult{.output = names.join(u'\n'), .data = {{"files", files}}};
}

/// Models send plain text, regular expressions and wildcards without saying which, so each is tried.
class FileSearch
{
public:
    FileSearch(const QString &pattern, std::stop_token stop)
        : m_pattern(pattern)
        , m_expression(pattern, QRegularExpression::CaseInsensitiveOption)
        , m_wildcard(QRegularExpression::fromWildcard(pattern.section("**/", -1), Qt::CaseInsensitive))
        , m_useExpression(m_expression.isValid()
                          && std::ranges::any_of(
                              pattern, [](QChar c) { return QStringView(u"\\^$.|?*+([{").contains(c); }))
        , m_stop(std::move(stop))
    {
    }

    CommandResult run(const Workspace &workspace)
    {
        walkFolder(workspace.root(), [&](const WalkEntry &entry) {
            if (!entry.isFolder() && !entry.isGit() && matchesName(entry.path))
                m_matches.append(entry.path);
            if (entry.isFile() && !entry.isGit())
                searchFile(workspace.absolute(entry.path), entry.path);
            return !isOver();
        });
        QStringList lines = m_matches.isEmpty() ? QStringList{"No file name or line matches."} : m_matches;
        if (isOver())
            lines.append("[The search ended early, and there may be more. Use a narrower pattern.]");
        if (m_partlyRead > 0)
            lines.append(QString("[Files searched in their first 16 MiB only: %1.]").arg(m_partlyRead));
        return {.output = lines.join(u'\n')};
    }

private:
    [[nodiscard]] bool isOver() const
    {
        return m_matches.size() >= mostSearchMatches || m_stop.stop_requested() || m_deadline.hasExpired();
    }

    [[nodiscard]] qsizetype find(QStringView line) const
    {
        // The cost of an expression can grow much faster than the line.
        constexpr qsizetype longestMatched = 2000;
        const qsizetype literal = line.indexOf(m_pattern, 0, Qt::CaseInsensitive);
        if (literal >= 0 || !m_useExpression)
            return literal;
        return m_expression.match(line.left(longestMatched).toString()).capturedStart();
    }

    [[nodiscard]] bool matchesName(const QString &path) const
    {
        return find(path) >= 0
               || (m_wildcard.isValid()
                   && (m_wildcard.match(path).hasMatch()
                       || m_wildcard.match(path.section(u'/', -1)).hasMatch()));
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
                    QString("%1:%2: %3").arg(name, QString::number(number), line.mid(from, excerpt)));
            }
        }
    }

    QString m_pattern;
    QRegularExpression m_expression;
    QRegularExpression m_wildcard;
    bool m_useExpression;
    std::stop_token m_stop;
    QDeadlineTimer m_deadline{longestSearch};
    QStringList m_matches;
    int m_partlyRead = 0;
};

Result<CommandResult> searchFilesCommand(const Workspace &workspace, const QJsonObject &args,
                                         const std::stop_token &stop)
{
    if (const Result<QString> root = workspace.resolve("."); !root)
        return failure(root.error());
    const QString pattern = args.value("pattern").toString();
    if (pattern.isEmpty())
        return failure("The pattern is empty. Give the text or file name to look for.");
    return FileSearch(pattern, stop).run(workspace);
}

} // namespace

QList<Command> readingCommands(const CommandSetup &setup)
{
    using enum ArgumentSpec::Type;
    const Workspace &workspace = setup.workspace;
    return {
        {.spec = {.name = "read_file",
                  .description = "Read a text or PDF file, or limit lines from line offset.",
                  .arguments = {{"filename", Path}, {"offset", Integer, false}, {"limit", Integer, false}},
                  .readsWorkspace = true},
         .run = blocking(std::bind_front(readFileCommand, workspace))},
        {.spec = {.name = "list_files",
                  .description = "List the files in a folder and below it.",
                  .arguments = {{"directory", Path, false}},
                  .generates = {{"files", List}},
                  .readsWorkspace = true},
         .run = blocking(
             [workspace](const auto &args, const auto &) { return listFilesCommand(workspace, args); })},
        {.spec = {.name = "search_files",
                  .description = "Find file names and lines by text or regular expression.",
                  .arguments = {{"pattern"}},
                  .readsWorkspace = true},
         .run = blocking(std::bind_front(searchFilesCommand, workspace))},
    };
}

} // namespace reins
