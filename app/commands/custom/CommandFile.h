#pragma once

#include "agent/Command.h"
#include "util/Result.h"

namespace reins {

/// A command as its file declares it.
struct CustomCommand
{
    CommandSpec spec;
    /// The program and its arguments.
    QStringList run;
    /// The file that declares it, with links resolved, and the line at which it does.
    QString file;
    qsizetype line = 0;

    [[nodiscard]] QString folder() const { return file.section('/', 0, -2); }
};

/// Whether a command, an argument or a field may be called this.
bool isCommandName(const QString &name);

/// A failure names the file, and the line, command and field as far as they are known.
Result<QList<CustomCommand>> readCommandFile(const QString &path);

} // namespace reins
