#pragma once

#include <QProcess>

namespace reins {

/// A shell reports death by a signal as this plus the signal's number.
constexpr int signalExitBase = 128;

/// Puts a small process between Reins and the program that `process` will start, so that nothing the program
/// starts can be left behind, not even a daemon. It kills the whole tree when the program ends, on
/// terminate(), and when the thread that started it dies; then it exits with the program's code.
///
/// The program gets no terminal, none of our open files, and at most `memoryBytes` of data a process.
void supervise(QProcess &process, qint64 memoryBytes);

} // namespace reins
