#pragma once

#include "archive/ExportBundle.h"
#include "archive/ReportPage.h"

namespace reins {

/// Tells a run for a reader: its figures and the list of its files, each step, and the files as they ended.
void writeReport(const ExportBundle &bundle, ReportPage &page);

} // namespace reins
