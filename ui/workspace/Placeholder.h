#pragma once

#include <QLabel>

namespace reins {

/// A centred line of plain text for a part of the workspace panel that has nothing else to show.
inline QLabel *newWorkspacePlaceholder(const QString &objectName, const QString &text = {})
{
    auto *label = new QLabel(text);
    label->setObjectName(objectName);
    label->setTextFormat(Qt::PlainText);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(16);
    label->setMinimumWidth(1);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

} // namespace reins
