#pragma once

#include "ui/common/Theme.h"

#include <QToolButton>

namespace reins {

/// A flat button with its text beside its icon.
inline QToolButton *makeToolButton(const QString &icon, const QString &text, const char *objectName)
{
    auto *button = new QToolButton;
    button->setObjectName(objectName);
    button->setIcon(themedIcon(icon));
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    return button;
}

} // namespace reins
