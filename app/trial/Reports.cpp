#include "trial/Reports.h"

#include "agent/FigureText.h"
#include "config/CsvTable.h"
#include "util/Tr.h"

#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace reins::trial {

QString percentText(double rate)
{
    return QString::number(qRound(100 * rate)) + '%';
}

static QString scoreText(Score score)
{
    return score.runs > 0 ? QString("%1/%2").arg(score.passed).arg(score.runs) : QString("-");
}

QStringList scoreCells(Score score)
{
    const Interval interval = wilsonInterval(score);
    return {scoreText(score), percentText(score.rate()),
            Tr::tr("%1 to %2").arg(percentText(interval.low), percentText(interval.high))};
}

QStringList standingHeadings()
{
    return {Tr::tr("Variant"),   Tr::tr("Passed"),     Tr::tr("Rate"),     Tr::tr("95% interval"),
            Tr::tr("Steps/run"), Tr::tr("Tokens/run"), Tr::tr("Cost/run"), Tr::tr("Time/run")};
}

QStringList standingCells(const Standing &standing)
{
    if (standing.score.runs == 0)
        return QStringList(standing.name) + QStringList(standingHeadings().size() - 1, "-");
    return QStringList(standing.name) + scoreCells(standing.score)
           + QStringList{QString::number(standing.meanSteps, 'f', 1),
                         QString::number(qRound64(standing.meanTokens)),
                         standing.meanCost ? dollarText(*standing.meanCost) : Tr::tr("unknown"),
                         Tr::tr("%1 s").arg(standing.meanSeconds, 0, 'f', 1)};
}

static QString endingText(const QString &ending)
{
    const QHash<QString, QString> words{
        {"time_limit", Tr::tr("time limit")},      {"step_limit", Tr::tr("step limit")},
        {"rounds", Tr::tr("out of rounds")},       {"loop", Tr::tr("went in circles")},
        {"replies", Tr::tr("unusable replies")},   {"context", Tr::tr("window too small")},
        {"unachieved", Tr::tr("goal not reached")}};
    return words.value(ending, ending);
}

QString outcomeText(const Attempt &attempt)
{
    const QStringList words{Tr::tr("not finished"), Tr::tr("passed"), Tr::tr("failed"),
                            Tr::tr("server outage"), Tr::tr("error")};
    const QString &outcome = words.at(std::to_underlying(attempt.outcome));
    return attempt.judged() && attempt.ending != "finished"
               ? Tr::tr("%1 (%2)").arg(outcome, endingText(attempt.ending))
               : outcome;
}

static QStringList comparisonsOf(const QList<Standing> &standings)
{
    const auto leader = std::ranges::find(standings, true, &Standing::leads);
    QStringList close;
    QStringList behind;
    for (const Standing &standing : standings) {
        if (standing.chance)
            (standing.withinNoise() ? close : behind).append(Tr::tr("“%1”").arg(standing.name));
    }
    QStringList sentences;
    if (!behind.isEmpty())
        sentences << Tr::tr("“%1” does better than %2, by more than the noise.")
                         .arg(leader->name, behind.join(", "));
    if (!close.isEmpty())
        sentences << (close.size() == 1
                          ? Tr::tr("The difference between “%1” and %2 is within the noise.")
                          : Tr::tr("The difference between “%1” and each of %2 is within the noise."))
                         .arg(leader->name, close.join(", "));
    return sentences;
}

QStringList findingsOf(const Results &results, const QList<Standing> &standings)
{
    QStringList sentences = comparisonsOf(standings);
    const auto tell = [&](const QString &sentence, int Standing::*count) {
        QStringList counts;
        for (const Standing &standing : standings) {
            if (standing.*count > 0)
                counts.append(standing.name + ' ' + QString::number(standing.*count));
        }
        if (!counts.isEmpty())
            sentences.append(sentence.arg(counts.join(", ")));
    };
    const auto tellWhy = [&](Outcome outcome) {
        const auto first = std::ranges::find(results.attempts, outcome, &Attempt::outcome);
        if (first != results.attempts.end())
            sentences.last() += ' ' + first->reason.section('\n', 0, 0);
    };
    tell(Tr::tr("Stopped at the time limit, and counted as failed: %1."), &Standing::timedOut);
    tell(Tr::tr("Stopped by a server outage, and not counted: %1."), &Standing::outages);
    tellWhy(Outcome::Outage);
    tell(Tr::tr("Could not be run or checked, and not counted: %1."), &Standing::errors);
    tellWhy(Outcome::Error);
    tell(Tr::tr("Not finished yet: %1."), &Standing::pending);
    return sentences;
}

QString markdownTable(QList<QStringList> rows)
{
    QList<qsizetype> widths(rows.first().size(), 3);
    for (QStringList &row : rows) {
        row.replaceInStrings("|", "\\|");
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QStringList rule;
    for (const qsizetype width : std::as_const(widths))
        rule.append(QString(width - 1, '-') + (rule.isEmpty() ? '-' : ':'));
    rows.insert(1, rule);
    QStringList lines;
    for (QStringList &row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            row[column] =
                column == 0 ? row[0].leftJustified(widths[0]) : row[column].rightJustified(widths[column]);
        lines.append("| " + row.join(" | ") + " |");
    }
    return lines.join('\n');
}

QString textReport(const Results &results)
{
    const QList<Standing> standings = standingsOf(results);
    QList<QStringList> grid{QStringList(Tr::tr("Task")) + results.variants};
    for (const QString &task : results.tasks) {
        grid.append(QStringList(task));
        for (const Standing &standing : standings)
            grid.last().append(scoreText(standing.byTask.value(task)));
    }
    QList<QStringList> figures{standingHeadings()};
    for (const Standing &standing : standings)
        figures.append(standingCells(standing));
    return QStringList{markdownTable(grid), markdownTable(figures), findingsOf(results, standings).join('\n')}
        .join("\n\n")
        .trimmed();
}

QByteArray csvReport(const Results &results)
{
    QByteArray csv = "task,variant,number,outcome,ending,steps,tokens,cost,seconds,run,reason\r\n";
    for (const Attempt &attempt : results.attempts) {
        const QByteArrayList cells{csvCell(attempt.task),
                                   csvCell(attempt.variant),
                                   QByteArray::number(attempt.number),
                                   csvCell(nameOf(attempt.outcome)),
                                   csvCell(attempt.ending),
                                   QByteArray::number(attempt.steps),
                                   QByteArray::number(attempt.tokens),
                                   attempt.cost ? QByteArray::number(*attempt.cost, 'f', 6) : QByteArray(),
                                   QByteArray::number(attempt.seconds, 'f', 3),
                                   csvCell(attempt.run),
                                   csvCell(attempt.reason)};
        csv += cells.join(',') + "\r\n";
    }
    return csv;
}

/// XML 1.0 has no way to write some characters, not even escaped.
static QString legalInXml(const QString &text)
{
    static const QRegularExpression illegal(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])");
    return QString::fromUtf8(text.toUtf8()).replace(illegal, QString(QChar::ReplacementCharacter));
}

static void writeTestCase(QXmlStreamWriter &xml, const Attempt &attempt)
{
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", legalInXml(attempt.variant));
    xml.writeAttribute("name", legalInXml(attempt.task) + " #" + QString::number(attempt.number));
    xml.writeAttribute("time", QString::number(attempt.seconds, 'f', 3));
    if (attempt.outcome != Outcome::Passed) {
        const QString apart = attempt.outcome == Outcome::Pending ? QString("skipped") : QString("error");
        xml.writeStartElement(attempt.outcome == Outcome::Failed ? QString("failure") : apart);
        xml.writeAttribute("message", legalInXml(outcomeText(attempt)));
        xml.writeCharacters(legalInXml(attempt.reason));
        xml.writeEndElement();
    }
    if (!attempt.run.isEmpty())
        xml.writeTextElement("system-out", "reins-cli show " + legalInXml(attempt.run));
    xml.writeEndElement();
}

QByteArray junitReport(const Results &results)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeAttribute("name", legalInXml(results.name));
    for (const Standing &standing : standingsOf(results)) {
        const int errors = standing.outages + standing.errors;
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", legalInXml(standing.name));
        xml.writeAttribute("tests", QString::number(standing.score.runs + errors + standing.pending));
        xml.writeAttribute("failures", QString::number(standing.score.runs - standing.score.passed));
        xml.writeAttribute("errors", QString::number(errors));
        xml.writeAttribute("skipped", QString::number(standing.pending));
        xml.writeAttribute("time", QString::number(standing.meanSeconds * standing.score.runs, 'f', 3));
        for (const Attempt &attempt : results.attempts) {
            if (attempt.variant == standing.name)
                writeTestCase(xml, attempt);
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes;
}

} // namespace reins::trial
