#include "CommandRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QTimer>

namespace reins::test {

class CodeCommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void runsPython_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<bool>("ok");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const QByteArray &source, bool ok, const char *message) {
            QTest::newRow(name) << source << ok << QString::fromUtf8(message);
        };
        row("plain", "print(6 * 7)", true, "Exit code 0. Run with /usr/bin/python3.\nstdout:\n42");
        row("exit code", "raise SystemExit(3)", false, "Exit code 3.");
        row("signal", "import os; os.abort()", false, "Exit code 134.");
        row("missing module", "import no_such_module", false, "not installed for this Python");
        row("keyboard", "input()", false, "Standard input is closed");
        row("plots", "import os; print(os.environ['MPLBACKEND'])", true, "Agg");
        row("process pool", "import multiprocessing as m; print(m.Pool(1).map(abs, [-7]))", true, "[7]");
        row("UTF-16",
            QByteArray("\xFF\xFE"
                       "1\0/\0"
                       "0\0",
                       8),
            false, "ZeroDivisionError");
        row("prose", "Here's one:\n```python\nprint(__name__)\n```\nThat's it.", true, "stdout:\n__main__");
        row("bare fence", "```\r\nprint(42)\r\n```\r\n", true, "stdout:\n42");
        row("indented fence", "1. Run:\n   ```py\n   print(42)\n   ```", true, "stdout:\n42");
        row("beside a shell block", "```sh\nls\n```\n```python\n1/0\n```", false, "a.py\", line 5");
        row("fence in a string", "print('''\n```python\nx\n```\n''')", true, "```python\nx\n```");
        row("tildes", "~~~python\nprint(42)\n~~~", true, "stdout:\n42");
        row("closed on the last line", "```python\nprint(42)```\nThat prints it.", true, "stdout:\n42");
        row("opened after prose", "Here\x27s one: ```python\nprint(42)\n```", true, "stdout:\n42");
        row("fence in a comment", "```python\nn = 42 # not ```\nprint(n)\n```", true, "stdout:\n42");
        row("fences in plain code", "# as in ```python\ns = \x27\x27\x27```python\n\x27\x27\x27\nprint(42)",
            true, "stdout:\n42");
        row("the same block twice", "```py\nprint(42)\n```\nAgain:\n```py\nprint(42)\n```", true,
            "stdout:\n42");
        row("two blocks", "```python\nprint(1)\n```\n```python\nprint(2)\n```", false, "nothing was run");
        row("no Python block", "```js\nlet x\n```", false, "nothing was run");
    }
    void runsPython()
    {
        QFETCH(QByteArray, source);
        QFETCH(bool, ok);
        QFETCH(QString, message);
        CommandRig rig;
        makeFile(rig.path("a.py"), source);
        const CommandResult result = rig.call("execute_python_file", {{"filename", "a.py"}});
        VERIFY_SAYS(result.output, message);
        QCOMPARE(result.ok, ok);
    }

    void previewsTheSource()
    {
        CommandRig rig;
        const Command python = rig.command("execute_python_file");
        makeFile(rig.path("a.py"), "print(1)");
        const CommandPreview first = python.preview({{"filename", "a.py"}}, {});
        QCOMPARE(first.text, "print(1)");
        QCOMPARE(first.warning, "");
        makeFile(rig.path("a.py"), "print(2)");
        QVERIFY(python.preview({{"filename", "a.py"}}, {}).fingerprint != first.fingerprint);
    }

    void isClassedByItsReach()
    {
        CommandRig rig;
        QCOMPARE(rig.command("execute_shell").commandClass, CommandClass::Change);
        QCOMPARE(rig.command("execute_shell").mustAsk(), "");
        rig.runOptions.sandbox.network = true;
        QCOMPARE(rig.command("execute_shell").commandClass, CommandClass::Network);
        rig.runOptions.sandbox.enabled = false;
        QCOMPARE(rig.command("execute_shell").commandClass, CommandClass::External);
    }

    void keepsTheHeadAndTailOfOutput()
    {
        CommandRig rig;
        const CommandResult result = rig.shell("seq 1000000; echo oops >&2; exit 2");
        VERIFY_SAYS(result.output, "stdout:\n1\n2\n");
        VERIFY_SAYS(result.output, "characters are left out");
        QVERIFY(result.output.endsWith("\n1000000\nstderr:\noops"));
        QVERIFY(result.output.size() < 40000);
        QCOMPARE(result.data["exit_code"].toInt(), 2);
    }

    void timesOutAFlood()
    {
        CommandRig rig;
        rig.runOptions.sandbox.timeoutSeconds = 1;
        const CommandResult result = rig.shell("echo begun; yes");
        QVERIFY(!result.ok);
        VERIFY_SAYS(result.output, "Timed out after 1 s");
        VERIFY_SAYS(result.output, "begun\ny\n");
    }

    void stopKeepsTheOutputSoFar()
    {
        CommandRig rig;
        QTimer watch;
        connect(&watch, &QTimer::timeout, this, [&rig] {
            if (QFile::exists(rig.path("ready")))
                rig.stop.request_stop();
        });
        watch.start(10);
        QCOMPARE(rig.shell("trap '' TERM; echo begun; touch ready; sleep 600").output,
                 "Stopped by the user before it finished.\nstdout:\nbegun");
    }
};

REINS_TEST(CodeCommandsTest)

} // namespace reins::test

#include "CodeCommandsTest.moc"
