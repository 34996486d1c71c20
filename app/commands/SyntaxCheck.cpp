#include "commands/SyntaxCheck.h"

#include "util/System.h"
#include "workspace/Process.h"
#include "workspace/Python.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace reins {

bool isJsonFile(const QString &path)
{
    static const QStringList endings{"json", "ipynb", "geojson", "webmanifest", "jsonld", "har"};
    return endings.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

/// Qt's parser lets raw line breaks and unknown escapes pass inside a string, and no other does.
static qsizetype firstFaultInString(const QByteArray &json)
{
    bool inString = false;
    for (qsizetype i = 0; i + 1 < json.size(); ++i) {
        const char byte = json.at(i);
        if (inString && static_cast<unsigned char>(byte) < ' ')
            return i;
        if (inString && byte == '\\' && !QByteArray("\"\\/bfnrtu").contains(json.at(++i)))
            return i;
        inString = inString != (byte == '"');
    }
    return -1;
}

std::optional<JsonFault> findJsonFault(const QString &text)
{
    const QByteArray json = text.toUtf8();
    const auto at = [&json](qsizetype offset, const QString &what) {
        return QString("line %1: %2").arg(QString::number(json.left(offset).count('\n') + 1), what);
    };
    QJsonParseError error;
    const bool isContainer = json.trimmed().startsWith('{') || json.trimmed().startsWith('[');
    QJsonDocument::fromJson(isContainer ? json : '[' + json + ']', &error);
    const bool parsed = error.error == QJsonParseError::NoError;
    if (const qsizetype offset = firstFaultInString(json); offset >= 0 && (parsed || offset < error.offset))
        return JsonFault{at(offset, "a line break or a bad escape inside a string")};
    if (parsed)
        return std::nullopt;
    return JsonFault{at(error.offset - 1, error.errorString()),
                     isContainer && error.error != QJsonParseError::GarbageAtEnd
                         && json.mid(error.offset).trimmed().isEmpty()
                         && !json.trimmed().endsWith(json.trimmed().startsWith('{') ? "\n}" : "\n]")};
}

static QString complaintOf(const QStringList &command, const QString &text, const std::stop_token &stop)
{
    const Result<ProcessResult> result = runProcess({.command = command,
                                                     .folder = "/",
                                                     .input = text.toUtf8(),
                                                     .timeout = std::chrono::seconds(5),
                                                     .memoryBytes = qint64{1} << 30,
                                                     .outputBytes = 1024},
                                                    stop);
    // Both checks exit with 2 for a syntax error. Anything else says nothing about the text.
    return result && result->end == ProcessResult::End::Exited && result->exitCode == 2
               ? result->errors.trimmed()
               : QString();
}

static QString findPythonError(const CommandSetup &setup, const QString &text, const std::stop_token &stop)
{
    static const QString parse = R"(import sys
try:
    compile(sys.stdin.buffer.read().decode(), "", "exec")
except SyntaxError as error:
    sys.stderr.write("Python %d.%d finds a syntax error in line %s: %s." % (*sys.version_info[:2], error.lineno, error.msg))
    sys.exit(2))";
    // This runs outside the sandbox, so never with an interpreter that the agent could have replaced.
    Result<Python> python = Python::find(setup.options.sandbox.python);
    if (python
        && (setup.agentCanWrite(python->program)
            || setup.agentCanWrite(QFileInfo(python->program).canonicalFilePath())))
        python = Python::find({});
    return python ? complaintOf({python->program, "-I", "-S", "-W", "ignore", "-c", parse}, text, stop)
                  : QString();
}

static bool isPythonFile(const QString &path)
{
    return path.endsWith(u".py", Qt::CaseInsensitive);
}

static bool isShellFile(const QString &path)
{
    return path.endsWith(u".sh", Qt::CaseInsensitive) || path.endsWith(u".bash", Qt::CaseInsensitive);
}

bool isCheckedByProgram(const QString &path)
{
    return isPythonFile(path) || isShellFile(path);
}

QString findSyntaxError(const CommandSetup &setup, const QString &path, const QString &text,
                        const std::stop_token &stop)
{
    if (isPythonFile(path))
        return findPythonError(setup, text, stop);
    if (isShellFile(path)) {
        const QString complaint = complaintOf({shellProgram(), "-n"}, text, stop).section(u'\n', 0, 0);
        return complaint.isEmpty() ? complaint
                                   : "The shell finds an error in " + complaint.section(": ", 1) + '.';
    }
    const std::optional<JsonFault> fault = isJsonFile(path) ? findJsonFault(text) : std::nullopt;
    return fault ? "The file is not valid JSON, in " + fault->description + '.' : QString();
}

} // namespace reins
