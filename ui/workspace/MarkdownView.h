#pragma once

#include "ui/workspace/DiskFile.h"

#include <QTextBrowser>

#include <memory>

namespace reins {

/// Shows Markdown that nobody has vouched for. HTML in it stays text, and pictures come from the workspace
/// only. A click on a link opens a web page in the browser or asks for a workspace file, and nothing else.
class MarkdownView : public QTextBrowser
{
    Q_OBJECT

public:
    static constexpr qsizetype sizeLimit = 256LL * 1024;

    explicit MarkdownView(DiskFile file, QWidget *parent = nullptr);

    void showMarkdown(const QString &markdown);

signals:
    void fileRequested(const reins::DiskFile &file);

protected:
    void changeEvent(QEvent *event) override;

private:
    void follow(const QUrl &link);

    DiskFile m_file;
    QString m_markdown;
    std::shared_ptr<QTextDocument> m_document;
    int m_generation = 0;
};

} // namespace reins
