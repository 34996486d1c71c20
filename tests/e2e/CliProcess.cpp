#include "CliProcess.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QTest>

#include <csignal>

namespace reins::test {

static constexpr int cliTimeoutMs = 120'000;

CliProcess::CliProcess(const QStringList &arguments, const QHash<QString, QString> &variables,
                       const QStringList &launcher)
{
    QProcessEnvironment environment;
    environment.insert("LANG", "C.UTF-8");
    for (const char *name :
         {"PATH", "DBUS_SESSION_BUS_ADDRESS", "ASAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS",
          "REINS_DUCKDUCKGO_URL", "REINS_WIKIPEDIA_URL", "REINS_BRAVE_URL", "REINS_SERPAPI_URL"})
        environment.insert(QString::fromLatin1(name), qEnvironmentVariable(name));
    for (const auto &[name, value] : variables.asKeyValueRange())
        environment.insert(name, value);
    m_process.setProcessEnvironment(environment);
    const QStringList command =
        launcher + QStringList{QCoreApplication::applicationDirPath() + "/reins-cli"} + arguments;
    m_process.start(command.first(), command.sliced(1));
    if (!m_process.waitForStarted())
        qFatal("reins-cli did not start.");
}

CliProcess::~CliProcess()
{
    m_process.kill();
    m_process.waitForFinished();
}

int CliProcess::finish(const QByteArray &input)
{
    m_process.write(input);
    m_process.closeWriteChannel();
    return exitStatus();
}

int CliProcess::exitStatus()
{
    m_process.waitForFinished(cliTimeoutMs);
    collect();
    const bool exited =
        m_process.state() == QProcess::NotRunning && m_process.exitStatus() == QProcess::NormalExit;
    return exited ? m_process.exitCode() : -1;
}

bool CliProcess::waitFor(const QByteArray &text)
{
    const auto seen = [this, &text] {
        collect();
        return m_output.contains(text) || m_errors.contains(text);
    };
    return QTest::qWaitFor([&] { return seen() || m_process.state() == QProcess::NotRunning; }, cliTimeoutMs)
           && seen();
}

bool CliProcess::waitForLines(qsizetype count)
{
    while (m_output.count('\n') < count && m_process.waitForReadyRead(cliTimeoutMs))
        collect();
    return m_output.count('\n') >= count && m_process.state() == QProcess::Running;
}

void CliProcess::sendSignal(int number)
{
    QVERIFY(m_process.processId() > 0);
    ::kill(static_cast<pid_t>(m_process.processId()), number);
}

QList<QJsonObject> CliProcess::events(const QString &type) const
{
    QList<QJsonObject> events;
    const QByteArrayList lines = m_output.split('\n');
    for (const QByteArray &line : lines.first(lines.size() - 1)) {
        const QJsonObject event = QJsonDocument::fromJson(line).object();
        if (event.isEmpty())
            QTest::qFail(("Not a JSON object: " + line).constData(), __FILE__, __LINE__);
        if (type.isEmpty() || event["type"].toString() == type)
            events.append(event);
    }
    return events;
}

void CliProcess::collect()
{
    m_output += m_process.readAllStandardOutput();
    m_errors += m_process.readAllStandardError();
}

} // namespace reins::test
