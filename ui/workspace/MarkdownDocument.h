#pragma once

#include "ui/workspace/DiskFile.h"

#include <QPalette>

#include <optional>

class QTextDocument;
class QUrl;

namespace reins {

/// Where a Markdown file is, and what it is shown on.
struct MarkdownSetting
{
    DiskFile file;
    QPalette palette;
    int width = 0;
    qreal density = 1;
};

/// For a worker thread. It leaves no picture for Qt to look up, since Qt would open any path.
void buildMarkdown(QTextDocument *document, const QString &markdown, const MarkdownSetting &setting);

/// Nothing for a link that leads out of the workspace.
std::optional<DiskFile> workspaceFileAt(const DiskFile &from, const QUrl &link);

} // namespace reins
