#include "ui/wizard/CheckField.h"

#include "ui/common/FormParts.h"
#include "ui/common/ParagraphEdit.h"

#include <QBoxLayout>
#include <QLabel>

namespace reins {

CheckField::CheckField(QWidget *parent)
    : QWidget(parent)
    , m_command(new ParagraphEdit(1, 3))
{
    m_command->setObjectName("check");
    m_command->setAccessibleName(tr("Check"));
    m_command->setPlaceholderText(tr("Optional, such as: make test"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_command);
    layout->addWidget(
        makeHint(tr("A shell command in the workspace. The run finishes only once it exits with 0.")));
}

void CheckField::setCommand(const QString &command)
{
    m_command->setValue(command);
}

QString CheckField::command() const
{
    return m_command->value();
}

} // namespace reins
