#include "ui/run/AttachmentBar.h"

#include "ui/common/Theme.h"
#include "util/Async.h"
#include "web/Pictures.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QFileDialog>
#include <QToolButton>

namespace reins {

AttachmentBar::AttachmentBar(QWidget *parent)
    : QWidget(parent)
{
    setObjectName("attachments");
    // A long row must not widen the window.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setAlignment(Qt::AlignLeft);
    hide();
}

void AttachmentBar::browse()
{
    auto *dialog = new QFileDialog(window(), tr("Attach Pictures or Files"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this](const QStringList &paths) {
        for (const QString &path : paths)
            addFile(path);
    });
    dialog->open();
}

void AttachmentBar::addFile(const QString &path)
{
    await(inWorker([path] { return attachmentOf(path, {}); }));
}

void AttachmentBar::addPicture(const QImage &picture)
{
    await(inWorker([picture, name = tr("pasted %1").arg(++m_pasted)] {
        QBuffer file;
        picture.save(&file, "png");
        const Result<Picture> prepared = preparePicture(file.data(), name, {});
        return prepared ? Result<Attachment>({.picture = *prepared}) : failure(prepared.error());
    }));
}

void AttachmentBar::await(const QFuture<Result<Attachment>> &reading)
{
    ++m_reading;
    emit changed();
    onReady(reading, this, [this](const Result<Attachment> &attachment) {
        --m_reading;
        if (attachment) {
            add(*attachment);
            return;
        }
        emit refused(attachment.error());
        emit changed();
    });
}

void AttachmentBar::add(const Attachment &attachment)
{
    if (!m_attachments.contains(attachment))
        m_attachments.append(attachment);
    showAttachments();
}

QList<Attachment> AttachmentBar::take()
{
    QList<Attachment> all = std::exchange(m_attachments, {});
    showAttachments();
    return all;
}

void AttachmentBar::showAttachments()
{
    for (QToolButton *old : findChildren<QToolButton *>()) {
        old->hide();
        old->deleteLater();
    }
    for (const Attachment &attachment : std::as_const(m_attachments)) {
        const QString name =
            attachment.picture ? attachment.picture->name : QFileInfo(attachment.path).fileName();
        auto *button = new QToolButton;
        button->setIcon(themedIcon("cross"));
        button->setText(QString(name).replace('&', "&&"));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setToolTip(attachment.picture
                               ? tr("The model will see this picture. Click to remove it.")
                               : tr("This file will be copied into the workspace. Click to remove it."));
        button->setAccessibleName(tr("Remove %1").arg(name));
        connect(button, &QToolButton::clicked, this, [this, attachment] {
            m_attachments.removeAll(attachment);
            showAttachments();
        });
        layout()->addWidget(button);
    }
    setVisible(!isEmpty());
    emit changed();
}

} // namespace reins
