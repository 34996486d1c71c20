#pragma once

#include "Audit.h"

#include <QApplication>
#include <QDir>
#include <QTest>
#include <QWidget>

namespace reins::test {

/// Switches the whole application to a dark palette, or back to the one that it started with.
inline void useDarkPalette(bool dark)
{
    static const QPalette original = QApplication::palette();
    QPalette palette(QColor(0x35383d), QColor(0x2b2d31));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, QColor(0xe6e8eb));
        palette.setColor(QPalette::Disabled, role, QColor(0x7c8188));
    }
    palette.setColor(QPalette::Base, QColor(0x1e1f22));
    palette.setColor(QPalette::AlternateBase, QColor(0x26282c));
    palette.setColor(QPalette::ToolTipBase, QColor(0x35383d));
    palette.setColor(QPalette::PlaceholderText, QColor(0x8d939b));
    palette.setColor(QPalette::Highlight, QColor(0x2f65ad));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, QColor(0x7db7ff));
    QApplication::setPalette(dark ? palette : original);
    QApplication::processEvents();
}

/// Audits the widget, and writes <name>.png into the folder that REINS_SCREENSHOTS names, if there is one.
inline void saveScreenshot(QWidget *widget, const QString &name)
{
    auditAccess(widget);
    const QString folder = qEnvironmentVariable("REINS_SCREENSHOTS");
    if (folder.isEmpty())
        return;
    QApplication::processEvents();
    if (!QDir().mkpath(folder) || !widget->grab().save(QDir(folder).filePath(name + ".png")))
        qWarning("Could not save the screenshot %s.", qPrintable(name));
}

/// The same, with <name>-dark.png beside it.
inline void saveLightAndDark(QWidget *widget, const QString &name)
{
    if (!qEnvironmentVariableIsEmpty("REINS_SCREENSHOTS")) {
        for (const bool dark : {true, false}) {
            useDarkPalette(dark);
            // Previews are made anew on a worker.
            QTest::qWait(150);
            if (dark)
                saveScreenshot(widget, name + "-dark");
        }
    }
    saveScreenshot(widget, name);
}

} // namespace reins::test
