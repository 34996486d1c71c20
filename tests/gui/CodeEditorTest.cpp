#include "ui/editor/CodeEditor.h"
#include "Screenshots.h"
#include "support/TestRegistry.h"
#include "ui/common/Theme.h"

#include <QShortcut>
#include <QSignalSpy>
#include <QTest>
#include <Qsci/qscilexer.h>

namespace reins::test {

class CodeEditorTest : public QObject
{
    Q_OBJECT

    static QColor colorAt(CodeEditor &editor, const QByteArray &word,
                          unsigned message = CodeEditor::SCI_STYLEGETFORE)
    {
        editor.SendScintilla(CodeEditor::SCI_COLOURISE, editor.SendScintilla(CodeEditor::SCI_GETENDSTYLED),
                             -1L);
        const long style =
            editor.SendScintilla(CodeEditor::SCI_GETSTYLEAT, static_cast<long>(editor.utf8().indexOf(word)));
        const auto bgr = static_cast<QRgb>(editor.SendScintilla(message, style & 0xff));
        return {qBlue(bgr), qGreen(bgr), qRed(bgr)};
    }

private slots:
    void cleanup() { useDarkPalette(false); }

    void keepsTextExactly_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("empty") << QString();
        QTest::newRow("mixed line ends") << "a\r\nb\nc\rd";
        QTest::newRow("beyond ASCII") << QString::fromUtf8("é 日本 🐎\t \n");
        QTest::newRow("NUL") << QString::fromLatin1("a\0b", 3);
        QTest::newRow("byte order mark") << QString(QChar::ByteOrderMark) + 'a';
    }

    void keepsTextExactly()
    {
        QFETCH(QString, text);
        CodeEditor editor;
        editor.setText("before");
        editor.setReadOnly(true);
        editor.setText(text);
        QCOMPARE(editor.text(), text);
        QVERIFY(editor.isReadOnly() && !editor.isModified() && !editor.isUndoAvailable());
    }

    void leavesTheWindowsShortcutsAlone()
    {
        QWidget window;
        auto *editor = new CodeEditor(&window);
        editor->setText("text");
        window.show();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        editor->setFocus();
        for (const char *keys : {"Ctrl+N", "Ctrl+Return", "Ctrl+E", "Ctrl+.", "Ctrl+L", "Ctrl+T", "Esc"}) {
            const QKeySequence sequence(QString::fromLatin1(keys));
            const QSignalSpy fired(new QShortcut(sequence, &window), &QShortcut::activated);
            QTest::keySequence(editor, sequence);
            QVERIFY2(fired.size() == 1, keys);
        }
        QCOMPARE(editor->text(), "text");
    }

    void coloursCode_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<bool>("dark");
        for (const bool dark : {false, true}) {
            const char *look = dark ? "dark" : "light";
            QTest::addRow("python-%s", look)
                << "x.py" << QByteArray("def f(é):\n    return '🐎日本' + \"one\" # two\n") << dark;
            QTest::addRow("shell-%s", look) << "x.sh" << QByteArray("echo \"one\" # two\r\n") << dark;
            QTest::addRow("json-%s", look)
                << "x.json" << QByteArray("{\"one\": \"two\", \"n\": [1, true]}") << dark;
        }
    }

    void coloursCode()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, code);
        QFETCH(bool, dark);
        CodeEditor editor;
        editor.setLineNumbersVisible(true);
        editor.setLanguageFor(name);
        editor.setText(QString::fromUtf8(code));
        editor.show();
        useDarkPalette(dark);
#ifdef REINS_SYNTAX_HIGHLIGHTING
        QCOMPARE(editor.lexer()->language(), "KSyntaxHighlighting");
#endif
        const QColor ink = editor.palette().color(QPalette::Text);
        const QColor base = editor.palette().color(QPalette::Base);
        QVERIFY(colorAt(editor, "one") != colorAt(editor, "two"));
        for (const char *word : {"one", "two"}) {
            QVERIFY2(colorAt(editor, word) != ink, word);
            QCOMPARE(colorAt(editor, word, CodeEditor::SCI_STYLEGETBACK), base);
            QVERIFY2(std::abs(colorAt(editor, word).lightness() - base.lightness()) > 60, word);
        }
        saveScreenshot(&editor, "editor-" + QString::fromLatin1(QTest::currentDataTag()));

        editor.setLanguageFor({});
        QCOMPARE(colorAt(editor, "one"), ink);
    }

    void recoloursTheLinesBelowAnEdit()
    {
        CodeEditor editor;
        editor.setLanguageFor("x.py");
        editor.setText("a = 1\nb = \nmiddle\nbelow\n");
        const QColor plain = colorAt(editor, "below");
        editor.insertAt("\"\"\"", 1, 4);
        QVERIFY(colorAt(editor, "below") != plain);
        editor.undo();
        QCOMPARE(colorAt(editor, "below"), plain);
    }

    void finishesStylingPlainText()
    {
        CodeEditor editor;
        editor.setText(QString("plain\n").repeated(100'000));
        editor.show();
        editor.SendScintilla(CodeEditor::SCI_DOCUMENTEND);
        QTRY_COMPARE(editor.SendScintilla(CodeEditor::SCI_GETENDSTYLED), editor.length());
    }

    void tintsDiffLines()
    {
        CodeEditor editor;
        editor.setLanguageFor("x.diff");
        editor.setText("--- a/x.md\n+++ b/x.md\n@@ -1,3 +1,3 @@\n same\n-old\n-- gone\n+new\n+- item\n");
        editor.show();
        for (const bool dark : {false, true}) {
            useDarkPalette(dark);
            const auto tint = [&editor](const char *word) {
                return colorAt(editor, word, CodeEditor::SCI_STYLEGETBACK).rgb();
            };
            QCOMPARE(tint("same"), editor.palette().color(QPalette::Base).rgb());
            QCOMPARE(tint("old"), toneBackground(editor.palette(), Tone::Bad).rgb());
            QCOMPARE(tint("new"), toneBackground(editor.palette(), Tone::Good).rgb());
            QCOMPARE(tint("gone"), tint("old"));
            QCOMPARE(tint("item"), tint("new"));
        }
    }
};

REINS_TEST(CodeEditorTest)

} // namespace reins::test

#include "CodeEditorTest.moc"
