#include "CommandRig.h"
#include "chat/LenientJson.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

namespace reins::test {

/// Edits as models really write them, to files as projects really have them.
class EditingTest : public QObject
{
    Q_OBJECT

    static CommandResult edit(CommandRig &rig, const QString &file, const QString &old,
                              const QString &replacement)
    {
        return rig.call("edit_file", {{"filename", file}, {"old", old}, {"new", replacement}});
    }

    static CommandResult write(CommandRig &rig, const QString &file, const QString &text)
    {
        return rig.call("write_to_file", {{"filename", file}, {"text", text}});
    }

private slots:
    void forgivesWhiteSpaceAndQuotes_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("old");
        QTest::addColumn<QString>("replacement");
        QTest::addColumn<QString>("after");
        QTest::newRow("spaces for tabs") << "f:\n\tif a:\n\t\tb\n\tc\n"
                                         << "    if a:\n        b\n"
                                         << "    if a:\n        if z:\n            b\n"
                                         << "f:\n\tif a:\n\t\tif z:\n\t\t\tb\n\tc\n";
        QTest::newRow("one line, then deeper") << "f:\n\tb\n"
                                               << "    b" << "    if z:\n        b" << "f:\n\tif z:\n\t\tb\n";
        QTest::newRow("tabs for spaces")
            << "f:\n    b = 1\n"
            << "\tb = 1" << "\tif z:\n\t\tb = 2" << "f:\n    if z:\n        b = 2\n";
        QTest::newRow("no indentation") << "f:\n    if a:\n        b\n"
                                        << "if a:\n    b" << "if a:\n    b\n    c\nd"
                                        << "f:\n    if a:\n        b\n        c\n    d\n";
        QTest::newRow("two for four") << "f:\n    if a:\n        b\n"
                                      << "  if a:\n    b" << "  if a:\n    if z:\n      b\ng"
                                      << "f:\n    if a:\n        if z:\n            b\ng\n";
        QTest::newRow("line ends and trailing space") << "a  \r\nb\r\nc\r\n"
                                                      << "a\nb" << "a\nx" << "a  \r\nx\r\nc\r\n";
        QTest::newRow("aligned") << "port    = 80\n" << "port = 80" << "port = 90" << "port    = 90\n";
        QTest::newRow("curly quotes")
            << "It’s “late” now.\n"
            << "It's \"late\" now." << "It's \"late\" today." << "It’s “late” today.\n";
        QTest::newRow("other quotes") << "x = f(\"a\")\n" << "f('a')" << "f('b')" << "x = f(\"b\")\n";
        QTest::newRow("new quotes") << "x = f(\"a\")\n" << "f('a')" << "f('z' + 'a')" << "x = f('z' + 'a')\n";
        QTest::newRow("half a string") << "x = \"old text\"\n"
                                       << "x = 'old" << "x = 'new" << "x = \"new text\"\n";
        QTest::newRow("a line removed") << "a\n\tb\nc\n" << "  b\n" << "" << "a\nc\n";
        QTest::newRow("as a result shows it") << "<result>1</result>\n"
                                              << "1<\\/result>" << "2<\\/result>" << "<result>2</result>\n";
        QTest::newRow("exact comes first") << "a  b\na b\n" << "a b" << "c" << "a  b\nc\n";
    }

    void forgivesWhiteSpaceAndQuotes()
    {
        QFETCH(QString, before);
        QFETCH(QString, old);
        QFETCH(QString, replacement);
        QFETCH(QString, after);
        CommandRig rig;
        makeFile(rig.path("a.txt"), before.toUtf8());
        VERIFY_SAYS(edit(rig, "a.txt", old, replacement).output, "Edited");
        QCOMPARE(QString::fromUtf8(contentOf(rig.path("a.txt"))), after);
    }

    void showsTheLinesAroundAChangeOrTheNearest()
    {
        CommandRig rig;
        makeFile(rig.path("a.txt"),
                 "one\n\tx = 1\ntwo\nthree\nfour\nprice = 14 euros\nfive\nsix\nseven\n\t\tx =  1\n");
        VERIFY_SAYS(edit(rig, "a.txt", "x=1\n", "y").output, "not found");
        VERIFY_SAYS(edit(rig, "a.txt", " x =\t1", "y").output, "more than once in a.txt (line 2, 10)");
        VERIFY_SAYS(edit(rig, "a.txt", "price = 12 euros", "y").output,
                    "lines 4 to 8:\nthree\nfour\nprice = 14 euros\n");
        VERIFY_SAYS(edit(rig, "a.txt", "price = 1\n", "price = 5\n").output, "not found");
        VERIFY_SAYS(edit(rig, "a.txt", "  rice = 14", "  rice = 5").output, "not found");
        VERIFY_SAYS(edit(rig, "a.txt", "price  = 1", "price = 5").output, "not found");
        VERIFY_SAYS(edit(rig, "a.txt", "14", "14").output, "nothing was changed");
        QCOMPARE(edit(rig, "a.txt", "14", "15").output,
                 "Edited a.txt. It now has, in lines 4 to 8:\nthree\nfour\nprice = 15 euros\nfive\nsix");
    }

    void keepsJsonValid()
    {
        CommandRig rig;
        const QByteArray notebook = "{\n \"source\": [\n  \"x = 1\\n\"\n ]\n}\n";
        makeFile(rig.path("a.ipynb"), notebook);
        VERIFY_SAYS(edit(rig, "a.ipynb", "x = 1", "x = 1\ny = 2").output,
                    "no longer be valid JSON, in line 3");
        VERIFY_SAYS(edit(rig, "a.ipynb", "\n ]", ",\n ]").output, "no longer be valid JSON");
        QVERIFY(!rig.call("append_to_file", {{"filename", "a.ipynb"}, {"text", "{}"}}).ok);
        QVERIFY(!write(rig, "a.ipynb", "{'source': []}").ok);
        QCOMPARE(contentOf(rig.path("a.ipynb")), notebook);
        QVERIFY(edit(rig, "a.ipynb", "x = 1", "x = 1\\ny = 2").ok);
        VERIFY_SAYS(write(rig, "a.ipynb", "{\"source\": [").output, "Replaced");
        makeFile(rig.path("b.json"), "{ // settings\n \"a\": 1 }");
        VERIFY_SAYS(edit(rig, "b.json", "1", "2").output, "Edited b.json. It now has");
    }

    void namesASyntaxErrorAndRunsNothing()
    {
        CommandRig rig;
        VERIFY_SAYS(write(rig, "a.py", "x = 1\n// note\n").output, "syntax error in line 2");
        const QString touch = "open('" + rig.path("ran") + "', 'w')\n";
        QVERIFY(!write(rig, "a.py", touch).output.contains("Warning"));
        VERIFY_SAYS(edit(rig, "a.py", "'w')", "'w')\n  x = 1").output, "syntax error in line 2");
        VERIFY_SAYS(write(rig, "a.sh", "touch " + rig.path("ran") + "\nfi\n").output, "error in line 2");
        VERIFY_SAYS(write(rig, "a.json", "{\n\"a\": 1,\n}").output, "not valid JSON, in line 3");
        VERIFY_SAYS(write(rig, "empty.txt", "").output, "The file is empty.");
        QVERIFY(!QFile::exists(rig.path("ran")));
    }

    void keepsALegacyEncoding()
    {
        CommandRig rig;
        const QByteArray script = "# coding: cp1252\nprint('caf\xe9')\n";
        makeFile(rig.path("a.py"), script);
        VERIFY_SAYS(write(rig, "a.py", "# coding: cp1252\nprint('thé')\n").output, "Nothing was written");
        QCOMPARE(contentOf(rig.path("a.py")), script);
        makeFile(rig.path("b.xml"), "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<a>tea</a>\n");
        VERIFY_SAYS(edit(rig, "b.xml", "tea", "thé").output, "declares the encoding ISO-8859-1");
        QVERIFY(edit(rig, "b.xml", "tea", "milk").ok);
        QVERIFY(write(rig, "c.md", "# Live coding: a guide\nCafé").ok);
    }

    void findsANameWhoseAccentsAreStoredOtherwise()
    {
        CommandRig rig;
        const QString name = "Été/Café.txt";
        makeFile(rig.path(name.normalized(QString::NormalizationForm_D)), "one\n");
        QVERIFY(rig.call("append_to_file", {{"filename", name}, {"text", "two\n"}}).ok);
        QCOMPARE(contentOf(rig.path(name.normalized(QString::NormalizationForm_D))), "one\ntwo\n");
        QVERIFY(!QFile::exists(rig.path("Été")));
        makeFile(rig.path("README.md"), "");
        VERIFY_SAYS(write(rig, "readme.md", "x").output, "beside README.md");
    }

    void doubtsABackslashThatMayBeginACommand_data()
    {
        QTest::addColumn<QString>("written");
        QTest::addColumn<bool>("clear");
        QTest::newRow("formula") << R"($\alpha = \frac{1}{2} \times \beta$)" << false;
        QTest::newRow("only a tab") << R"(Area: $a \times b$)" << false;
        QTest::newRow("only a line break") << R"($x \neq y$)" << false;
        QTest::newRow("among others") << R"(\left( x \right))" << false;
        QTest::newRow("with a brace") << R"(\textbf{Note})" << false;
        QTest::newRow("word boundary") << R"(\bcat\b)" << false;
        QTest::newRow("outside a formula") << R"(Area: 3 \times 4)" << false;
        QTest::newRow("logic") << R"($\neg p$)" << false;
        QTest::newRow("shell") << R"(d=$1\ne=$2\n)" << true;
        QTest::newRow("doubled") << R"($\\frac{1}{2} \\times \\beta$\nnext)" << true;
        QTest::newRow("code") << R"(if a:\n\ttext = re.match('\d+', $1)\n\treturn $2)" << true;
        QTest::newRow("prices") << R"(from $5\nto $6)" << true;
    }

    void doubtsABackslashThatMayBeginACommand()
    {
        QFETCH(QString, written);
        QFETCH(bool, clear);
        const Result<FoundJson> found = findJson(QString("{\"text\": \"" + written + "\"}"), Finish::Stop);
        QVERIFY(found);
        QCOMPARE(found->checkBackslashes(found->objects.first()).has_value(), clear);
    }
};

REINS_TEST(EditingTest)

} // namespace reins::test

#include "EditingTest.moc"
