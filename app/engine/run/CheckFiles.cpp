#include "engine/run/CheckFiles.h"

#include "workspace/Glob.h"
#include "workspace/SecretSearch.h"

#include <QDir>

namespace reins {

static QStringList wordsOfCheck(const QString &check, const QString &workspace)
{
    static const QRegularExpression word(R"re("([^"$`]*)"|'([^']*)'|([^\s"'`;&|()<>=:]+))re");
    QStringList words;
    for (const QRegularExpressionMatch &match : word.globalMatch(check))
        words.append(QDir::cleanPath(match.captured(match.lastCapturedIndex())).remove(workspace + '/'));
    for (qsizetype i = words.size() - 1; i > 0; --i) {
        if (words.at(i - 1) == "-m") {
            const QString module = QString(words.at(i)).replace('.', '/');
            words << module + ".py" << module + "/__main__.py";
        }
    }
    return words;
}

/// Globs for what the programs of a check read without being told to.
static QList<Glob> impliedFiles(const QStringList &words)
{
    static const QString pythonTests =
        "test*.py,*_test.py,conftest.py,pytest.ini,tox.ini,pytest.py,unittest.py";
    static const QString nodeTests = "package.json,*.{test,spec}.*";
    static const QHash<QString, QString> byProgram{{"make", "Makefile,makefile,GNUmakefile,*.mk"},
                                                   {"just", "justfile,Justfile"},
                                                   {"pytest", pythonTests},
                                                   {"unittest", pythonTests},
                                                   {"tox", pythonTests},
                                                   {"npm", nodeTests},
                                                   {"npx", nodeTests},
                                                   {"yarn", nodeTests},
                                                   {"pnpm", nodeTests},
                                                   {"go", "*_test.go"},
                                                   {"cargo", "**/tests/**.rs,**/tests/**/*.rs"},
                                                   {"mvn", "pom.xml,**/src/test/**"},
                                                   {"ctest", "CMakeLists.txt"}};
    QList<Glob> globs;
    for (const QString &word : words) {
        if (const QString files = byProgram.value(word.section('/', -1)); !files.isEmpty())
            globs.append(Glob("**/{" + files + '}'));
    }
    return globs;
}

/// A check also names the data that the agent was asked to change.
static bool isScriptOrReference(const ChangedPath &change, const QStringList &words)
{
    static const QStringList endings{"sh", "bash", "bats", "py",  "js",  "mjs", "cjs", "ts",
                                     "rb", "pl",   "php",  "lua", "awk", "r",   "mk"};
    static const QStringList shells{"sh", "bash", "source", "."};
    static const QRegularExpression reference("expect|golden|fixture|baseline|snapshot|reference",
                                              QRegularExpression::CaseInsensitiveOption);
    constexpr int executable = 0111;
    return change.path.contains(reference) || (change.before.mode & executable) != 0
           || endings.contains(QFileInfo(change.path).suffix().toLower())
           || shells.contains(words.value(words.indexOf(change.path) - 1));
}

static bool belongsToCheck(const ChangedPath &change, const QStringList &words, const QList<Glob> &implied)
{
    const bool isImplied =
        std::ranges::any_of(implied, [&](const Glob &glob) { return glob.chooses(change.path); });
    // A new test takes nothing from the check, but a new setting or a stand-in for the runner may.
    if (change.before.kind == FileState::Kind::Absent)
        return isImplied
               && !change.path.section('/', -1).contains(QRegularExpression("^test|[_.](test|spec)\\."));
    const auto names = [&change](const QString &word) {
        return change.path == word || change.path.endsWith('/' + word);
    };
    return isImplied || (std::ranges::any_of(words, names) && isScriptOrReference(change, words));
}

QList<ChangedCheckFile> changedCheckFiles(Journal &journal, const QString &run, const QString &check,
                                          const QString &workspace)
{
    const QStringList words = wordsOfCheck(check, workspace);
    const QList<Glob> implied = impliedFiles(words);
    QList<ChangedCheckFile> files;
    for (const ChangedPath &change : journal.changedByAgent(run, 0)) {
        if (change.before.hash != change.now.hash && belongsToCheck(change, words, implied)) {
            files.append(
                {change.path, diffWithoutSecrets(journal.contents().read(change.before.hash),
                                                 journal.contents().read(change.now.hash), change.path)});
        }
    }
    return files;
}

} // namespace reins
