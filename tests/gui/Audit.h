#pragma once

#include <QStringList>

class QWidget;

namespace reins::test {

/// A line for each visible control in the widget that has no accessible name, that Tab does not reach, or
/// that keeps the keyboard once it has it.
QStringList accessFaults(QWidget *root);

/// Fails the present test if there are any.
void auditAccess(QWidget *root);

} // namespace reins::test
