#pragma once

#include "workspace/TextFile.h"
#include "workspace/Workspace.h"

#include <QJsonObject>

namespace reins {

/// A change to one file, worked out but not yet made. The preview and the command share it, so what is shown
/// is what is done.
struct FileEdit
{
    enum class Action : quint8 { Replace, Append, Remove };

    Action action = Action::Replace;
    /// Relative to the workspace.
    QString path;
    TextFile before;
    /// The file's new text, or what is appended to it.
    QString text;
    /// What the model is told once it is done.
    QString report;
    /// For the user beforehand, and for the model afterwards.
    QString warning;
};

Result<FileEdit> planWrite(const Workspace &workspace, const QJsonObject &args);
Result<FileEdit> planAppend(const Workspace &workspace, const QJsonObject &args);
Result<FileEdit> planEdit(const Workspace &workspace, const QJsonObject &args);
Result<FileEdit> planDelete(const Workspace &workspace, const QJsonObject &args);

} // namespace reins
