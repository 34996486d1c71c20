#pragma once

#include "commands/Registry.h"

namespace reins {

/// read_file.
QList<Command> readingCommands(const CommandSetup &setup);
/// list_files and search_files.
QList<Command> findingCommands(const CommandSetup &setup);
/// write_to_file, append_to_file, edit_file and delete_file.
QList<Command> writingCommands(const CommandSetup &setup);
/// execute_python_code, execute_python_file and execute_shell.
QList<Command> codeCommands(const CommandSetup &setup);
/// read_process and stop_process.
QList<Command> processCommands(const CommandSetup &setup);
/// think and if, which only graph is offered.
QList<Command> thinkingCommands(const CommandSetup &setup);
/// google.
QList<Command> searchCommands(const CommandSetup &setup);
/// read_page, browse_website, get_text_summary, get_hyperlinks and render_page.
QList<Command> webCommands();
/// remember and recall.
QList<Command> memoryCommands();
/// install_python_package.
QList<Command> packageCommands(const CommandSetup &setup);
/// analyze_code, improve_code and write_tests.
QList<Command> codeHelperCommands();
/// start_agent, message_agent, list_agents and delete_agent.
QList<Command> subAgentCommands();
/// send_tweet.
QList<Command> postingCommands(const CommandSetup &setup);

/// ask_user, tell_user and task_complete.
QList<Command> userCommands(const CommandSetup &setup);

} // namespace reins
