#include "engine/run/Attaching.h"

#include "workspace/CopyIn.h"
#include "workspace/Paths.h"

#include <QDir>

namespace reins {

Result<MessageEvent> messageWithAttachments(const QString &text, const QList<Attachment> &attachments,
                                            const QString &workspace, const std::stop_token &stop)
{
    MessageEvent message;
    QStringList pictures;
    QStringList files;
    for (const Attachment &attachment : attachments) {
        if (attachment.picture) {
            message.pictures.append(*attachment.picture);
            pictures.append(attachment.picture->name);
        } else if (const QString real = QFileInfo(attachment.path).canonicalFilePath();
                   !real.isEmpty() && isWithin(real, workspace)) {
            files.append(QDir(workspace).relativeFilePath(real));
        } else if (const CopyReport report = copyIn({attachment.path}, workspace, stop);
                   report.problems.isEmpty()) {
            files += report.copied;
        } else {
            return failure(report.problems.join('\n'));
        }
    }
    QStringList lines{text};
    if (!pictures.isEmpty())
        lines.append("(Attached pictures: " + pictures.join(", ") + ')');
    if (!files.isEmpty())
        lines.append("(Attached files, now in the workspace: " + files.join(", ") + ')');
    lines.removeAll(QString());
    message.text = lines.join('\n');
    return message;
}

} // namespace reins
