#pragma once

#include "util/Result.h"

#include <QProcessEnvironment>

#include <chrono>
#include <stop_token>

namespace reins {

struct ProcessRequest
{
    /// The program, by its full path, and its arguments.
    QStringList command;
    QString folder;
    /// All that the program gets.
    QProcessEnvironment environment;
    /// Standard input is closed after this.
    QByteArray input;
    std::chrono::seconds timeout{120};
    /// For each process.
    qint64 memoryBytes = 0;
    /// For each stream. Past this, the middle is left out.
    qsizetype outputBytes = 0;
};

struct ProcessResult
{
    enum class End : quint8 { Exited, TimedOut, Stopped };

    End end = End::Exited;
    /// As in a shell: 128 more than its number when a signal ended the program.
    int exitCode = 0;
    QString output;
    QString errors;

    [[nodiscard]] bool succeeded() const { return end == End::Exited && exitCode == 0; }
    /// As the system does to a program when memory runs out.
    [[nodiscard]] bool wasKilled() const;
};

/// Runs a program and blocks until it and all that it started have ended. Fails only if no process can be
/// made.
Result<ProcessResult> runProcess(const ProcessRequest &request, const std::stop_token &stop);

} // namespace reins
