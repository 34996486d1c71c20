#pragma once

#include "agent/KnownFile.h"
#include "workspace/NamedFile.h"
#include "workspace/TextFile.h"

#include <QJsonObject>

namespace reins {

/// A change to one file, worked out but not yet made. The preview and the command share it, so what is shown
/// is what is done.
struct FileEdit
{
    enum class Action : quint8 { Replace, Append, Remove };

    /// All of the file's text once it is done.
    [[nodiscard]] QString newText() const;

    Action action = Action::Replace;
    /// Relative to the workspace.
    QString path;
    /// The change is made only if the file still has it.
    Stamp stamp{};
    TextFile before;
    /// The file's new text, or what is appended to it.
    QString text;
    /// None of the text comes from the file as it was.
    bool writesAll = false;
    /// What the model is told once it is done, and the lines that it is shown.
    QString report;
    QString excerpt;
    /// Only about what would be lost; warningOf() gives all.
    QString lossWarning;
};

/// A call of a file command.
struct EditCall
{
    Workspace workspace;
    NamedFile file;
    QJsonObject args;
    KnownFile known;
};

Result<FileEdit> planWrite(const EditCall &call);
Result<FileEdit> planAppend(const EditCall &call);
Result<FileEdit> planEdit(const EditCall &call);
Result<FileEdit> planDelete(const EditCall &call);

/// For the user beforehand, and for the model afterwards. It reads the folder of a new file.
QString warningOf(const Workspace &workspace, const FileEdit &edit);

} // namespace reins
