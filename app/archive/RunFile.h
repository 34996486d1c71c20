#pragma once

#include "archive/ExportBundle.h"

/// The JSON form of a run, which docs/formats.md describes.
namespace reins {

inline constexpr qint64 largestRunFile = qint64{256} * 1024 * 1024;

QString tooLargeToExport();

/// Refuses a run whose file would be too large to import.
Result<QByteArray> writeRunFile(const ExportBundle &bundle);

/// Checks the file's form: its limits, its references and its hashes. What the run and its paths may do here
/// is for importRunFile() to settle.
Result<ExportBundle> readRunFile(const QString &path);

} // namespace reins
