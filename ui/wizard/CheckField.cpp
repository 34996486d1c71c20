#include "ui/wizard/CheckField.h"

#include "ui/common/FormParts.h"
#include "ui/common/ParagraphEdit.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSpinBox>

namespace reins {

CheckField::CheckField(QWidget *parent)
    : QWidget(parent)
    , m_command(new ParagraphEdit(1, 3))
    , m_attempts(new QSpinBox)
{
    m_command->setObjectName("check");
    m_command->setAccessibleName(tr("Check"));
    m_command->setPlaceholderText(tr("Optional, such as: make test"));
    m_attempts->setObjectName("attempts");
    m_attempts->setAccessibleName(tr("Attempts"));
    m_attempts->setRange(1, 100);
    m_attempts->setPrefix(tr("Best of "));
    m_attempts->setSpecialValueText(tr("One attempt"));
    m_attempts->setToolTip(
        tr("Each attempt works on a copy of your files, and the first that passes the check is applied."));
    m_attempts->setEnabled(false);
    m_attempts->hide();
    connect(m_command, &QTextEdit::textChanged, this,
            [this] { m_attempts->setEnabled(!command().trimmed().isEmpty()); });
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    auto *row = new QHBoxLayout;
    row->addWidget(m_command, 1);
    row->addWidget(m_attempts, 0, Qt::AlignTop);
    layout->addLayout(row);
    layout->addWidget(
        makeHint(tr("A shell command in the workspace. The run finishes only once it exits with 0.")));
}

void CheckField::setCommand(const QString &command)
{
    m_command->setValue(command);
}

void CheckField::setAttempts(int attempts)
{
    m_attempts->setValue(attempts);
    m_attempts->show();
}

int CheckField::attempts() const
{
    return command().trimmed().isEmpty() ? 1 : m_attempts->value();
}

QString CheckField::command() const
{
    return m_command->value();
}

} // namespace reins
