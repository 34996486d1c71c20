#pragma once

#include <QLabel>

namespace reins {

/// Bold plain text, at this multiple of the usual size.
QLabel *makeHeading(const QString &text = {}, double scale = 1);

/// One bold line of plain text, which gives way to the buttons beside it.
QLabel *makeTitle();

/// Centred, muted plain text for a part of the window that has nothing else to show.
QLabel *makePlaceholder(const QString &objectName, const QString &text = {});

} // namespace reins
