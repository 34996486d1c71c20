#pragma once

#include <QString>

class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QWidget;

namespace reins {

/// A muted line of plain text that explains the field above it.
QLabel *makeHint(const QString &text = {});

/// A button that Return does not press, since in a dialog that key moves on.
QPushButton *makeButton(const QString &text, const char *objectName);

/// A field that hides what is typed.
QLineEdit *makeKeyField();

/// A label's text as it reads on the screen.
QString withoutMnemonic(QString label);

/// Adds a row whose field takes its accessible name from the label.
void addField(QFormLayout *form, const QString &label, QWidget *field, const char *objectName);

/// A path as it was typed, with a leading ~ made the home folder.
QString typedPath(const QString &text);

} // namespace reins
