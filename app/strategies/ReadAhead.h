#pragma once

#include "strategies/Conversation.h"

namespace reins {

/// Reads short files for a small model before it asks, since otherwise it often guesses what they hold.
class ReadAhead
{
public:
    struct File
    {
        QString path;
        QString text;
    };

    ReadAhead(Effects &effects, AgentState &state, Conversation &conversation);

    /// Notes the files that these new messages rule out. The task and the project's instructions count too.
    void heed(const QStringList &messages);
    /// Those that the request names, or else all the code of a tiny project. It gives what was read.
    Task<QList<File>> readFilesNamedIn(QString request);
    /// Notes what a file that the model has just read names or imports, and a file on which a command failed.
    void see(const CommandOutcome &outcome);
    /// Those that were noted, but not the files that they name in turn.
    Task<> readLinkedFiles();

private:
    void noteRead(const File &file);
    Task<QList<File>> read(QStringList paths, int shares);

    Effects &m_effects;
    AgentState &m_state;
    Conversation &m_conversation;
};

} // namespace reins
