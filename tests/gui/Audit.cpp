#include "Audit.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QAction>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>
#include <QTest>
#include <QToolButton>

namespace reins::test {
namespace {

template <typename... Types>
bool isOneOf(const QObject *object)
{
    return (... || (qobject_cast<const Types *>(object) != nullptr));
}

/// Qt makes these as parts of a control, which speaks for them and has keys of its own for what they do.
bool isPartOfAControl(const QWidget *widget)
{
    const QWidget *parent = widget->parentWidget();
    return isOneOf<QScrollBar, QHeaderView>(widget) || widget->objectName() == "qt_scrollarea_viewport"
           || isOneOf<QComboBox, QAbstractSpinBox, QLineEdit, QAbstractItemView, QHeaderView>(parent)
           || (isOneOf<QTabBar>(parent) && widget->objectName().startsWith("Scroll"));
}

bool isOperated(const QWidget *widget)
{
    if (const auto *label = qobject_cast<const QLabel *>(widget))
        return label->textFormat() != Qt::PlainText && label->text().contains("<a ");
    if (isOneOf<QAbstractButton, QComboBox, QAbstractSpinBox, QLineEdit, QAbstractSlider, QTabBar>(widget))
        return true;
    return isOneOf<QAbstractScrollArea>(widget) && !isOneOf<QScrollArea>(widget);
}

bool isTabStop(const QWidget *widget)
{
    return (widget->focusPolicy() & Qt::TabFocus) != 0;
}

/// It shows something that no label gives: a bar, or one of our own widgets that only paints.
bool isDrawing(const QWidget *widget)
{
    return widget->inherits("QProgressBar")
           || (QByteArrayView(widget->metaObject()->className()).startsWith("reins::")
               && widget->findChild<QWidget *>() == nullptr);
}

bool hasSpokenName(QWidget *widget)
{
    const QAccessibleInterface *accessible = QAccessible::queryAccessibleInterface(widget);
    // On Linux, Qt gives a combo box's value as its name.
    if (isOneOf<QComboBox>(widget))
        return !widget->accessibleName().isEmpty() || !accessible->relations(QAccessible::Label).isEmpty();
    return std::ranges::any_of(accessible->text(QAccessible::Name),
                               [](QChar c) { return c.isLetterOrNumber(); });
}

bool isReachedByKeyboard(const QWidget *widget)
{
    if (isTabStop(widget))
        return true;
    if (const auto *tool = qobject_cast<const QToolButton *>(widget); tool && tool->defaultAction()) {
        const QAction *action = tool->defaultAction();
        return !action->shortcut().isEmpty()
               || std::ranges::any_of(action->associatedObjects(),
                                      [](const QObject *place) { return place->inherits("QMenu"); });
    }
    const auto *button = qobject_cast<const QAbstractButton *>(widget);
    if (!button)
        return false;
    // Tab stops at one radio button of a group, and the arrows lead to the others.
    return !button->shortcut().isEmpty()
           || (button->autoExclusive()
               && std::ranges::any_of(button->parentWidget()->findChildren<QAbstractButton *>(), isTabStop));
}

/// A CodeEditor is no QTextEdit. Its own test shows the way out of it.
bool keepsTab(const QWidget *widget)
{
    if (const auto *view = qobject_cast<const QAbstractItemView *>(widget))
        return view->tabKeyNavigation();
    const QVariant leaves = widget->property("tabChangesFocus");
    return leaves.isValid() && !leaves.toBool() && !widget->property("readOnly").toBool();
}

QString placeOfWidget(const QWidget *widget)
{
    QStringList path;
    for (; widget && path.size() < 5; widget = widget->parentWidget()) {
        const QString type = QString::fromLatin1(widget->metaObject()->className());
        path.append(widget->objectName().isEmpty() ? type : QString(type + '#' + widget->objectName()));
    }
    return path.join(" in ");
}

QStringList faultsOfWidget(QWidget *widget)
{
    QStringList faults;
    const bool operated = isOperated(widget);
    const bool stop = isTabStop(widget) && !widget->focusProxy();
    if ((operated || stop || isDrawing(widget)) && !hasSpokenName(widget))
        faults.append("No accessible name: " + placeOfWidget(widget));
    if (static const QRegularExpression mnemonic(R"(&\w)"); widget->accessibleName().contains(mnemonic))
        faults.append("A mnemonic in the accessible name: " + placeOfWidget(widget));
    if (operated && widget->isEnabled() && !isReachedByKeyboard(widget))
        faults.append("Not reached by keyboard: " + placeOfWidget(widget));
    if (keepsTab(widget))
        faults.append("Tab does not leave: " + placeOfWidget(widget));
    return faults;
}

QWidgetList auditedWidgets(const QWidget *root)
{
    QWidgetList widgets = root->findChildren<QWidget *>();
    widgets.removeIf([](const QWidget *widget) { return !widget->isVisible() || isPartOfAControl(widget); });
    return widgets;
}

} // namespace

QStringList accessFaults(QWidget *root)
{
    QStringList faults;
    for (QWidget *widget : auditedWidgets(root))
        faults += faultsOfWidget(widget);
    return faults;
}

void auditAccess(QWidget *root)
{
    const QStringList faults = accessFaults(root);
    QVERIFY2(faults.isEmpty(), qPrintable('\n' + faults.join('\n')));
}

} // namespace reins::test
