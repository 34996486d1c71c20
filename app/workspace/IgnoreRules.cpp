#include "workspace/IgnoreRules.h"

#include "workspace/Glob.h"
#include "workspace/TextFile.h"

namespace reins {

IgnoreRules::IgnoreRules(const Workspace &workspace)
    : m_repository(GitRepository::around(workspace))
    , m_root(m_repository ? m_repository->root() : workspace.root())
    , m_prefix(m_repository ? m_repository->prefix() : QString())
{
    for (const QString &file : m_repository ? m_repository->excludeFiles() : QStringList())
        m_excludes = read(file) + m_excludes;
}

QList<IgnoreRules::RuleSet> IgnoreRules::read(const QString &file)
{
    // PCRE limits the size of an expression.
    constexpr qsizetype rulesInSet = 100;
    static const QRegularExpression trailingSpace(R"((?<!\\) +$)");
    QStringList lines = TextFile::read(file, file).value_or(TextFile()).plainText().split(u'\n');
    std::ranges::reverse(lines);

    QStringList groups;
    QList<bool> ignores;
    for (QString &line : lines) {
        const bool negated = line.startsWith(u'!');
        if (line.startsWith(u'#') || line.remove(trailingSpace).remove(0, negated ? 1 : 0).isEmpty())
            continue;
        const bool foldersOnly = line.endsWith(u'/');
        const QString group = (foldersOnly ? "(d" : "(.")
                              + globExpression(line.chopped(foldersOnly ? 1 : 0), Braces::Plain) + ')';
        if (QRegularExpression(group).isValid()) {
            groups.append(group);
            ignores.append(!negated);
        }
    }
    QList<RuleSet> sets;
    for (qsizetype first = 0; first < groups.size(); first += rulesInSet) {
        const QString pattern = QRegularExpression::anchoredPattern(groups.mid(first, rulesInSet).join(u'|'));
        sets.append({QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption),
                     ignores.mid(first, rulesInSet)});
    }
    return sets;
}

std::optional<bool> IgnoreRules::verdictOf(const QList<RuleSet> &rules, const QString &path, bool isFolder)
{
    for (const RuleSet &set : rules) {
        // The first letter tells a folder from a file.
        const QRegularExpressionMatch match = set.expression.match((isFolder ? 'd' : 'f') + path);
        if (match.hasMatch())
            return set.ignores.value(match.lastCapturedIndex() - 1);
    }
    return std::nullopt;
}

const QList<IgnoreRules::RuleSet> &IgnoreRules::rulesOf(const QString &folder)
{
    if (!m_rules.contains(folder))
        m_rules.insert(folder, read(m_root + u'/' + folder + "/.gitignore"));
    return m_rules[folder];
}

bool IgnoreRules::matches(const QString &path, bool isFolder)
{
    QString folder = path.section(u'/', 0, -2);
    if (folder.size() >= m_prefix.size() && !folder.isEmpty()) {
        if (!m_folders.contains(folder))
            m_folders.insert(folder, matches(folder, true));
        if (m_folders.value(folder))
            return true;
    }
    for (; !folder.isEmpty(); folder = folder.section(u'/', 0, -2)) {
        if (const std::optional<bool> verdict =
                verdictOf(rulesOf(folder), path.mid(folder.size() + 1), isFolder))
            return *verdict;
    }
    const std::optional<bool> verdict = verdictOf(rulesOf({}), path, isFolder);
    return verdict ? *verdict : verdictOf(m_excludes, path, isFolder).value_or(false);
}

bool IgnoreRules::ignores(const QString &path, bool isFolder)
{
    return matches(m_prefix + path, isFolder) && !(m_repository && m_repository->tracks(m_prefix + path));
}

} // namespace reins
