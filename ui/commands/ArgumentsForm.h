#pragma once

#include "agent/Command.h"

#include <QScrollArea>

class QLineEdit;

namespace reins {

/// A field for each of a command's arguments.
class ArgumentsForm : public QScrollArea
{
    Q_OBJECT

public:
    explicit ArgumentsForm(QWidget *parent = nullptr);

    /// With `keepsValues`, what was typed stays for the arguments that are still there.
    void setArguments(const QList<ArgumentSpec> &arguments, bool keepsValues);
    /// As a JSON object, without the fields that are empty. A value of the wrong type stays text, for the
    /// command's own check to name.
    [[nodiscard]] QString json() const;

private:
    QList<ArgumentSpec> m_arguments;
    QHash<QString, QLineEdit *> m_fields;
};

} // namespace reins
