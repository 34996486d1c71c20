#include "ui/common/FormParts.h"

#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace reins {

QLabel *makeHint(const QString &text)
{
    auto *hint = new QLabel(text);
    hint->setTextFormat(Qt::PlainText);
    hint->setWordWrap(true);
    hint->setAlignment(Qt::AlignTop);
    hint->setForegroundRole(QPalette::PlaceholderText);
    return hint;
}

QPushButton *makeButton(const QString &text, const char *objectName)
{
    auto *button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return button;
}

QLineEdit *makeKeyField()
{
    auto *field = new QLineEdit;
    field->setEchoMode(QLineEdit::Password);
    return field;
}

QString withoutMnemonic(QString label)
{
    static const QRegularExpression marked("&(.)");
    return label.replace(marked, "\\1");
}

void addField(QFormLayout *form, const QString &label, QWidget *field, const char *objectName)
{
    field->setObjectName(objectName);
    field->setAccessibleName(withoutMnemonic(label).remove(':'));
    form->addRow(label, field);
}

QString typedPath(const QString &text)
{
    const QString path = text.trimmed();
    return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

} // namespace reins
