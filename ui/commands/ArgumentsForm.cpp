#include "ui/commands/ArgumentsForm.h"

#include "agent/Arguments.h"
#include "ui/common/FormParts.h"
#include "util/Json.h"

#include <QFormLayout>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLabel>
#include <QLineEdit>

namespace reins {

ArgumentsForm::ArgumentsForm(QWidget *parent)
    : QScrollArea(parent)
{
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
}

void ArgumentsForm::setArguments(const QList<ArgumentSpec> &arguments, bool keepsValues)
{
    if (widget() && keepsValues && arguments == m_arguments)
        return;
    const QHash<QString, QString> samples{{"string", "some text"}, {"int", "1"},   {"float", "1.5"},
                                          {"boolean", "true"},     {"list", "[]"}, {"dict", "{}"}};
    m_arguments = arguments;
    const QHash<QString, QLineEdit *> earlier = std::exchange(m_fields, {});
    auto *page = new QWidget;
    auto *form = new QFormLayout(page);
    form->setContentsMargins({});
    for (const ArgumentSpec &argument : arguments) {
        const QLineEdit *typed = keepsValues ? earlier.value(argument.name) : nullptr;
        auto *field = new QLineEdit(typed ? typed->text() : samples.value(typeName(argument.type)));
        field->setPlaceholderText(argument.description.isEmpty() ? typeName(argument.type)
                                                                 : argument.description);
        addField(form, argument.name + u':', field, qPrintable("argument_" + argument.name));
        m_fields.insert(argument.name, field);
    }
    if (arguments.isEmpty())
        form->addRow(makeHint(tr("It takes no arguments.")));
    setWidget(page);
}

QString ArgumentsForm::json() const
{
    QJsonObject args;
    for (const ArgumentSpec &argument : m_arguments) {
        const QString text = m_fields.value(argument.name)->text();
        const QJsonArray parsed = QJsonDocument::fromJson(QString(u'[' + text + u']').toUtf8()).array();
        if (!text.isEmpty())
            args[argument.name] =
                typeName(argument.type) == "string" || parsed.size() != 1 ? QJsonValue(text) : parsed.first();
    }
    return QString::fromUtf8(toJsonText(args));
}

} // namespace reins
