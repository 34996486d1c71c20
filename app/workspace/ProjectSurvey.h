#pragma once

#include "agent/Project.h"
#include "workspace/Workspace.h"

namespace reins {

/// The system, the top files and the state of git; no instructions. It blocks.
Project surveyProject(const Workspace &workspace);

struct FoundInstructions
{
    InstructionFile file;
    /// As snapshots know them: the SHA-256 of the file's bytes, and of the link that leads to it.
    QByteArrayList hashes;
};

struct InstructionSearch
{
    QList<FoundInstructions> found;
    /// For the user: why a file was passed by.
    QStringList problems;
    bool inRepository = false;
};

/// Each folder's AGENTS.md and then its CLAUDE.md, from the repository's root down to the workspace.
InstructionSearch findInstructions(const Workspace &workspace);

bool isInstructionFile(const QString &path);

} // namespace reins
