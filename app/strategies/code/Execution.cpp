#include "strategies/code/Execution.h"

#include "agent/Arguments.h"

#include <QRegularExpression>

namespace reins::code {

static constexpr QLatin1StringView runWithNetwork("execute_python_with_network");

QString missingPackage(const QString &output)
{
    static const QHash<QString, QString> packages{{"attr", "attrs"},
                                                  {"Bio", "biopython"},
                                                  {"bs4", "beautifulsoup4"},
                                                  {"cairo", "pycairo"},
                                                  {"Crypto", "pycryptodome"},
                                                  {"cv2", "opencv-python-headless"},
                                                  {"dateutil", "python-dateutil"},
                                                  {"dns", "dnspython"},
                                                  {"docx", "python-docx"},
                                                  {"dotenv", "python-dotenv"},
                                                  {"fitz", "PyMuPDF"},
                                                  {"fpdf", "fpdf2"},
                                                  {"git", "GitPython"},
                                                  {"github", "PyGithub"},
                                                  {"google.protobuf", "protobuf"},
                                                  {"googleapiclient", "google-api-python-client"},
                                                  {"jwt", "PyJWT"},
                                                  {"magic", "python-magic"},
                                                  {"mpl_toolkits", "matplotlib"},
                                                  {"MySQLdb", "mysqlclient"},
                                                  {"OpenGL", "PyOpenGL"},
                                                  {"OpenSSL", "pyOpenSSL"},
                                                  {"pdfminer", "pdfminer.six"},
                                                  {"PIL", "Pillow"},
                                                  {"pkg_resources", "setuptools"},
                                                  {"pptx", "python-pptx"},
                                                  {"psycopg2", "psycopg2-binary"},
                                                  {"pylab", "matplotlib"},
                                                  {"serial", "pyserial"},
                                                  {"skimage", "scikit-image"},
                                                  {"sklearn", "scikit-learn"},
                                                  {"slugify", "python-slugify"},
                                                  {"usb", "pyusb"},
                                                  {"websocket", "websocket-client"},
                                                  {"yaml", "PyYAML"},
                                                  {"zmq", "pyzmq"}};
    // Parts of Python that a system may lack, or of an older Python. A package of that name is a stranger's.
    static const QStringList standard{"ConfigParser", "cPickle", "cStringIO", "cgi",    "distutils",
                                      "ensurepip",    "httplib", "imp",       "msvcrt", "Queue",
                                      "StringIO",     "Tkinter", "tkinter",   "turtle", "urllib2",
                                      "urlparse",     "winreg",  "winsound"};
    static const QRegularExpression missing(R"(^ModuleNotFoundError: No module named '([A-Za-z][\w.]*)')",
                                            QRegularExpression::MultilineOption);
    QRegularExpressionMatch last;
    if (output.lastIndexOf(missing, &last) < 0)
        return {};
    const QString module = last.captured(1);
    // With a dot, the package is there and lacks that part.
    return packages.value(module, module.contains('.') || standard.contains(module) ? QString() : module);
}

/// Programs often catch the error and print it, so the exit code says nothing here.
static bool wantsNetwork(const Effects &effects, const QString &output)
{
    static const QRegularExpression failedConnection(
        R"(\[Errno (?:-2|-3|99|101|111)\] |Failed to establish a new connection|Cannot connect to host|)"
        R"(The sandbox refused to reach|Could not resolve host|All connection attempts failed)");
    const RunOptions &options = effects.options();
    return options.sandbox.enabled && !options.sandbox.network
           && !options.approval.deny.contains(runWithNetwork) && output.contains(failedConnection);
}

Task<CommandOutcome> runHearingFeedback(Effects &effects, Work &work, QString name, QJsonObject args)
{
    CommandOutcome outcome = co_await effects.runOwn({name, args});
    if (outcome.kind == CommandOutcome::Kind::Rejected)
        work.addComment(outcome.result.output);
    co_return outcome;
}

static bool hasRun(const CommandOutcome &outcome)
{
    return outcome.kind == CommandOutcome::Kind::Ran;
}

/// Runs the program again for as long as there is something to put right that is not its own fault.
static Task<CommandOutcome> remedy(Effects &effects, Work &work, CommandOutcome run)
{
    constexpr int mostInstalls = 8;
    const bool canInstall = findCommand(effects.commands(), "install_python_package") != nullptr;
    QStringList installed;
    for (;;) {
        QString command = run.call.name;
        const QString package = run.result.ok ? QString() : missingPackage(run.result.output);
        if (canInstall && !package.isEmpty() && !installed.contains(package)
            && installed.size() < mostInstalls) {
            const CommandOutcome install =
                co_await runHearingFeedback(effects, work, "install_python_package", {{"name", package}});
            if (!install.result.ok || !hasRun(install)) {
                work.addToOutcome(hasRun(install) ? install.result.output
                                                  : "The user did not let " + package + " be installed.");
                co_return run;
            }
            installed.append(package);
        } else if (command != runWithNetwork && wantsNetwork(effects, run.result.output)) {
            command = runWithNetwork;
        } else {
            co_return run;
        }
        const CommandOutcome again = co_await runHearingFeedback(effects, work, command, run.call.args);
        if (!hasRun(again)) {
            work.addToOutcome(command == runWithNetwork ? QString("The user did not grant the network.")
                                                        : QString("The user did not let it run again."));
            co_return run;
        }
        run = again;
    }
}

Task<Execution> tryProgram(Effects &effects, Work &work)
{
    work.outcome.clear();
    work.feedback.clear();
    const CommandOutcome saved = co_await runHearingFeedback(
        effects, work, "write_to_file", {{"filename", "solution.py"}, {"text", work.program}});
    work.program = saved.call.args["text"].toString();

    CommandOutcome run = saved;
    const bool isSaved = hasRun(saved) && saved.result.ok;
    if (isSaved)
        run = co_await runHearingFeedback(effects, work, "execute_python_file",
                                          {{"filename", saved.call.args["filename"]}});
    if (!hasRun(run)) {
        const bool rejected = run.kind == CommandOutcome::Kind::Rejected;
        work.outcome = rejected ? QString("It was not run: the user rejected it.")
                                : QString("It was not run: the user wants the code reviewed first.");
        co_return Execution{.rejected = rejected};
    }
    if (isSaved)
        run = co_await remedy(effects, work, run);
    work.addToOutcome(run.result.output);
    co_return Execution{.succeeded = run.result.ok,
                        .printed = run.result.output.section("\nstdout:\n", 1).section("\nstderr:\n", 0, 0)};
}

} // namespace reins::code
