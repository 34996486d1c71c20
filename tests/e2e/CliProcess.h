#pragma once

#include <QJsonObject>
#include <QProcess>

namespace reins::test {

/// The real reins-cli, started at once, with nothing in its environment but PATH and the given variables.
class CliProcess
{
public:
    /// A launcher is a command that runs the rest of its arguments.
    CliProcess(const QStringList &arguments, const QHash<QString, QString> &variables,
               const QStringList &launcher = {});
    ~CliProcess();
    Q_DISABLE_COPY_MOVE(CliProcess)

    /// Writes the input, ends it, and gives the exit status; -1 after a crash or a hang.
    int finish(const QByteArray &input = {});
    /// The same, with standard input left open.
    int exitStatus();
    /// Waits until either output has the text.
    [[nodiscard]] bool waitFor(const QByteArray &text);
    /// Returns the moment that standard output has so many lines. False if the program ends first.
    bool waitForLines(qsizetype count);
    void sendSignal(int number);

    [[nodiscard]] QByteArray output() const { return m_output; }
    [[nodiscard]] QByteArray errors() const { return m_errors; }
    /// The lines of standard output, or those of one type. A line that is not JSON fails the test.
    [[nodiscard]] QList<QJsonObject> events(const QString &type = {}) const;
    [[nodiscard]] QString run() const { return events().value(0).value("run").toString(); }

private:
    void collect();

    QProcess m_process;
    QByteArray m_output;
    QByteArray m_errors;
};

} // namespace reins::test
