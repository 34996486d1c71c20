#pragma once

#include "commands/Registry.h"

namespace reins {

/// read_file, list_files and search_files.
QList<Command> readingCommands(const CommandSetup &setup);
/// write_to_file, append_to_file, edit_file and delete_file.
QList<Command> writingCommands(const CommandSetup &setup);
/// execute_python_file and execute_shell.
QList<Command> codeCommands(const CommandSetup &setup);
/// remember and recall.
QList<Command> memoryCommands();
/// ask_user, tell_user and task_complete.
QList<Command> userCommands();

} // namespace reins
