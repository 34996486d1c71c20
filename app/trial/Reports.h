#pragma once

#include "trial/Standings.h"

namespace reins::trial {

// The words and figures that the terminal and the window share.

QStringList standingHeadings();
/// A cell for each heading.
QStringList standingCells(const Standing &standing);
/// The passes, the rate and its interval.
QStringList scoreCells(Score score);
/// The first row has the headings.
QString markdownTable(QList<QStringList> rows);
QString percentText(double rate);
/// Such as "passed" or "failed (time limit)".
QString outcomeText(const Attempt &attempt);
/// Which differences are real, and which runs do not count. A sentence each.
QStringList findingsOf(const Results &results, const QList<Standing> &standings);

/// The task-by-variant grid and the standings as Markdown tables, and the findings.
QString textReport(const Results &results);
/// A row for each run.
QByteArray csvReport(const Results &results);
/// A suite for each variant, and a case for each run.
QByteArray junitReport(const Results &results);

} // namespace reins::trial
