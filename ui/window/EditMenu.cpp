#include "ui/window/EditMenu.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <Qsci/qsciscintilla.h>

namespace reins {

EditMenu::EditMenu(QWidget *window)
    : QMenu(tr("&Edit"), window)
{
    setObjectName("editMenu");
    addEdit("undo", tr("&Undo"), QKeySequence::Undo, &Abilities::undo);
    addEdit("redo", tr("&Redo"), QKeySequence::Redo, &Abilities::redo);
    addSeparator();
    addEdit("cut", tr("Cu&t"), QKeySequence::Cut, &Abilities::cut);
    addEdit("copy", tr("&Copy"), QKeySequence::Copy, &Abilities::copy);
    addEdit("paste", tr("&Paste"), QKeySequence::Paste, &Abilities::paste);
    addEdit("selectAll", tr("Select &All"), QKeySequence::SelectAll, &Abilities::selectAll);
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget * /*before*/, QWidget *now) {
        if (now && now->window() == parentWidget() && !qobject_cast<QMenuBar *>(now))
            m_target = now;
    });
}

void EditMenu::addEdit(const QString &name, const QString &text, QKeySequence::StandardKey key,
                       bool Abilities::*needs)
{
    QAction *action = addAction(text);
    action->setObjectName(name);
    action->setShortcut(key);
    action->setShortcutContext(Qt::WidgetShortcut);
    connect(this, &QMenu::aboutToShow, action,
            [this, action, needs] { action->setEnabled(abilitiesOf(m_target).*needs); });
    connect(action, &QAction::triggered, this, [this, action] {
        const QKeyCombination keys = action->shortcut()[0];
        QKeyEvent press(QEvent::KeyPress, keys.key(), keys.keyboardModifiers());
        if (m_target)
            QCoreApplication::sendEvent(m_target, &press);
    });
}

EditMenu::Abilities EditMenu::abilitiesOf(const QWidget *widget)
{
    const auto ofText = [](bool readOnly, bool selected, bool undo, bool redo) {
        return Abilities{.undo = undo && !readOnly,
                         .redo = redo && !readOnly,
                         .cut = selected && !readOnly,
                         .copy = selected,
                         .paste = !readOnly,
                         .selectAll = true};
    };
    const auto ofField = [ofText](const auto *field) {
        return ofText(field->isReadOnly(), field->hasSelectedText(), field->isUndoAvailable(),
                      field->isRedoAvailable());
    };
    const auto ofDocument = [ofText](const auto *edit) {
        return ofText(edit->isReadOnly(), edit->textCursor().hasSelection(),
                      edit->document()->isUndoAvailable(), edit->document()->isRedoAvailable());
    };
    if (qobject_cast<const QAbstractSpinBox *>(widget) || qobject_cast<const QComboBox *>(widget))
        widget = widget->findChild<QLineEdit *>();
    if (const auto *field = qobject_cast<const QLineEdit *>(widget))
        return ofField(field);
    if (const auto *editor = qobject_cast<const QsciScintilla *>(widget))
        return ofField(editor);
    if (const auto *edit = qobject_cast<const QTextEdit *>(widget))
        return ofDocument(edit);
    if (const auto *edit = qobject_cast<const QPlainTextEdit *>(widget))
        return ofDocument(edit);
    if (const auto *label = qobject_cast<const QLabel *>(widget))
        return {.copy = label->hasSelectedText()};
    if (const auto *view = qobject_cast<const QAbstractItemView *>(widget))
        return {.copy = view->currentIndex().isValid(),
                .selectAll = view->selectionMode() > QAbstractItemView::SingleSelection};
    return {};
}

} // namespace reins
