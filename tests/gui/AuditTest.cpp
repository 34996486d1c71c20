#include "Audit.h"

#include "support/TestRegistry.h"
#include "ui/common/FormParts.h"
#include "ui/editor/CodeEditor.h"
#include "ui/workspace/Picture.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>
#include <QTest>

namespace reins::test {

class AuditTest : public QObject
{
    Q_OBJECT

private slots:
    void findsEachKindOfFaultUntilItIsMended()
    {
        QWidget window;
        auto *form = new QFormLayout(&window);
        auto *field = new QLineEdit;
        auto *box = new QComboBox;
        auto *button = new QPushButton("+");
        auto *notes = new QPlainTextEdit;
        auto *table = new QTableView;
        auto *drawing = new PictureView;
        box->addItem("A value is no name");
        button->setFocusPolicy(Qt::NoFocus);
        for (QWidget *unlabelled : QWidgetList{field, box, button, drawing})
            form->addRow(unlabelled);
        form->addRow("Notes", notes);
        form->addRow(table);
        table->setAccessibleName("Table");
        (new QLineEdit(&window))->hide();
        window.show();

        QStringList faults = accessFaults(&window).replaceInStrings(" in QWidget", "");
        faults.sort();
        QCOMPARE(faults,
                 (QStringList{"No accessible name: QComboBox", "No accessible name: QLineEdit",
                              "No accessible name: QPushButton", "No accessible name: reins::PictureView",
                              "Not reached by keyboard: QPushButton", "Tab does not leave: QPlainTextEdit",
                              "Tab does not leave: QTableView"}));

        for (QWidget *unlabelled : QWidgetList{field, box, button, drawing})
            unlabelled->setAccessibleName("Named");
        button->setFocusPolicy(Qt::TabFocus);
        notes->setTabChangesFocus(true);
        table->setTabKeyNavigation(false);
        QCOMPARE(accessFaults(&window), QStringList());
    }

    void findsAMnemonicInASpokenName()
    {
        QWidget window;
        auto *field = new QLineEdit;
        addField(new QFormLayout(&window), "&Terms && conditions:", field, "terms");
        window.show();
        QCOMPARE(field->accessibleName(), "Terms & conditions");
        QCOMPARE(accessFaults(&window), QStringList());
        field->setAccessibleName("&Terms");
        QCOMPARE(accessFaults(&window),
                 QStringList{"A mnemonic in the accessible name: QLineEdit#terms in QWidget"});
    }

    void anEditorIndentsWithTabAndIsLeftWithCtrlTab()
    {
        QWidget window;
        auto *form = new QFormLayout(&window);
        const QWidgetList fields{new QLineEdit, new CodeEditor, new QLineEdit};
        for (QWidget *field : fields)
            form->addRow(field);
        window.show();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        auto *editor = window.findChild<CodeEditor *>();
        editor->setFocus();
        QTest::keyClick(editor, Qt::Key_Tab);
        QVERIFY(editor->hasFocus());
        QTest::keyClick(editor, Qt::Key_Tab, Qt::ControlModifier);
        QVERIFY(fields.last()->hasFocus());
        editor->setFocus();
        QTest::keyClick(editor, Qt::Key_Backtab, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(fields.first()->hasFocus());
        QCOMPARE(editor->text(), "    ");
    }
};

REINS_TEST(AuditTest)

} // namespace reins::test

#include "AuditTest.moc"
