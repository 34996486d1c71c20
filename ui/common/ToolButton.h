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

/// One that shows only its icon. The name is its tooltip too.
inline QToolButton *makeIconButton(const QIcon &icon, const QString &name, const char *objectName)
{
    auto *button = new QToolButton;
    button->setObjectName(objectName);
    button->setIcon(icon);
    button->setAccessibleName(name);
    button->setToolTip(name);
    button->setAutoRaise(true);
    return button;
}

} // namespace reins
