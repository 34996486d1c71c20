#pragma once

#include "options/RunOptions.h"
#include "util/Result.h"

#include <QFuture>
#include <QWidget>

namespace reins {

/// The pictures and files that will go with a message, each with a button that removes it. It hides while it
/// has none.
class AttachmentBar : public QWidget
{
    Q_OBJECT

public:
    explicit AttachmentBar(QWidget *parent = nullptr);

    /// Opens a dialog for choosing files.
    void browse();
    void addFile(const QString &path);
    void addPicture(const QImage &picture);
    void add(const Attachment &attachment);
    /// Leaves it empty.
    QList<Attachment> take();

    [[nodiscard]] const QList<Attachment> &attachments() const { return m_attachments; }
    [[nodiscard]] bool isEmpty() const { return m_attachments.isEmpty(); }
    /// Some are still being read.
    [[nodiscard]] bool isBusy() const { return m_reading > 0; }

signals:
    void changed();
    void refused(const QString &problem);

private:
    void await(const QFuture<Result<Attachment>> &reading);
    void showAttachments();

    QList<Attachment> m_attachments;
    int m_reading = 0;
    int m_pasted = 0;
};

} // namespace reins
