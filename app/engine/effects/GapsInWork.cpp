#include "engine/effects/GapsInWork.h"

#include "agent/FileMentions.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace reins {

static QStringList missingFiles(const RunContext &run)
{
    static const QRegularExpression fileName(
        R"((?<![\w./:@-])[\w./-]++(?<=\.txt|\.md|\.csv|\.tsv|\.json|\.yaml|\.yml|\.toml|\.py|\.sh|\.html|\.png|\.svg|\.pdf))");
    const RunState &record = run.log.record();
    const QString request = run.options().task.isEmpty() ? run.options().goal() : run.options().task;
    // A question may well be about a file that is not there.
    if (request.contains('?'))
        return {};
    QStringList missing;
    // A full stop after a name would pass for a part of it.
    for (const QRegularExpressionMatch &match :
         fileName.globalMatch(QString(request + ' ').replace(". ", " ").replace(".\n", " "))) {
        const QString name = match.captured();
        const Result<QString> path = run.plan.workspace.resolve(name);
        const auto isIt = [&name](const QString &other) { return ('/' + other).contains('/' + name); };
        if (path && asksAboutFile(request, name) && !QFileInfo::exists(run.plan.workspace.absolute(*path))
            && std::ranges::none_of(record.project.files + record.changedFiles, isIt))
            missing.append(name);
    }
    missing.removeDuplicates();
    return missing;
}

QStringList gapsInWork(const RunContext &run)
{
    static const QRegularExpression test(R"((^|/)(tests?/|test_)|[_.](test|spec)\.)");
    const RunState &record = run.log.record();
    QStringList gaps;
    for (const QString &name : missingFiles(run))
        gaps.append(QString("The request names %1, and there is no such file yet.").arg(name));
    if (!record.brokenFile.isEmpty() && QFileInfo::exists(run.plan.workspace.absolute(record.brokenFile)))
        gaps.append(QString("%1 still has a syntax error.").arg(record.brokenFile));
    if (record.lastProgram == RunState::Program::Failed)
        gaps.append("The last program that you ran failed.");
    if (record.lastProgram == RunState::Program::NotRunSinceEdit
        && std::ranges::any_of(record.changedFiles, isSourceFile)
        && !record.project.files.filter(test).isEmpty())
        gaps.append("You have not run the project's tests since you changed its code.");
    return gaps;
}

} // namespace reins
