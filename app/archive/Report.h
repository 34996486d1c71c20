#pragma once

#include "archive/Parcel.h"
#include "archive/ReportPage.h"

namespace reins {

/// Tells a run for a reader: its figures and the list of its files, each step, and the files as they ended.
void writeReport(const Parcel &parcel, ReportPage &page);

} // namespace reins
