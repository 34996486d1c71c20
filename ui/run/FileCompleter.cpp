#include "ui/run/FileCompleter.h"

#include "ui/common/ParagraphEdit.h"
#include "util/Async.h"
#include "workspace/ProjectWalk.h"
#include "workspace/Workspace.h"

#include <QAbstractItemView>
#include <QFileInfo>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QTextBlock>

namespace reins {

static QStringList filesToOffer(const QString &folder)
{
    constexpr qsizetype mostListed = 50'000;
    QStringList files;
    const Result<Workspace> workspace =
        QFileInfo(folder).isDir() ? Workspace::open(folder, {}) : failure(QString());
    if (workspace) {
        walkProject(*workspace, ".", Ignored::LeftOut, [&files](const WalkEntry &entry) {
            if (entry.isFile())
                files.append(entry.path);
            return files.size() < mostListed;
        });
    }
    std::ranges::sort(files, {},
                      [](const QString &path) { return std::pair(path.size(), QStringView(path)); });
    return files;
}

FileCompleter::FileCompleter(ParagraphEdit *edit)
    : QCompleter(edit)
    , m_edit(edit)
    , m_matches(new QStringListModel(this))
{
    setWidget(edit);
    setModel(m_matches);
    setCompletionMode(UnfilteredPopupCompletion);
    connect(edit, &QTextEdit::textChanged, this, &FileCompleter::offer);
    connect(this, qOverload<const QString &>(&QCompleter::activated), this, &FileCompleter::insert);
}

void FileCompleter::setFolder(const QString &folder)
{
    m_folder = folder;
    m_files.clear();
    m_nextListing = {};
}

std::optional<QString> FileCompleter::typedName() const
{
    static const QRegularExpression mention(R"((?<![^\s(])@(\S*)$)");
    const QTextCursor cursor = m_edit->textCursor();
    const QRegularExpressionMatch match =
        mention.match(cursor.block().text().left(cursor.positionInBlock()).right(300));
    return match.hasMatch() ? std::optional(match.captured(1)) : std::nullopt;
}

void FileCompleter::offer()
{
    constexpr qsizetype mostOffered = 50;
    const std::optional<QString> name = typedName();
    if (name && !m_folder.isEmpty() && m_nextListing.hasExpired()) {
        m_nextListing.setRemainingTime(std::chrono::seconds(5));
        onReady(inWorker(std::bind_front(filesToOffer, m_folder)), this,
                [this, folder = m_folder](const QStringList &files) {
                    if (folder == m_folder)
                        m_files = files;
                    offer();
                });
    }
    m_matches->setStringList(name ? m_files.filter(*name, Qt::CaseInsensitive).mid(0, mostOffered)
                                  : QStringList());
    if (m_matches->rowCount() == 0 || !m_edit->isVisible()) {
        popup()->hide();
        return;
    }
    popup()->setAccessibleName(tr("Files"));
    QRect place = m_edit->cursorRect();
    place.setWidth(m_edit->fontMetrics().averageCharWidth() * 55);
    complete(place);
    popup()->setCurrentIndex(completionModel()->index(0, 0));
}

void FileCompleter::insert(const QString &path)
{
    QTextCursor cursor = m_edit->textCursor();
    cursor.setPosition(cursor.position() - static_cast<int>(typedName().value_or(QString()).size()),
                       QTextCursor::KeepAnchor);
    cursor.insertText(path + u' ');
}

bool FileCompleter::eventFilter(QObject *watched, QEvent *event)
{
    // QCompleter would give these keys to the message first, which would then be sent.
    if (watched != m_edit && event->type() == QEvent::KeyPress) {
        if (const int key = static_cast<QKeyEvent *>(event)->key();
            key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab) {
            const QString path = popup()->currentIndex().data().toString();
            popup()->hide();
            insert(path);
            return true;
        }
    }
    return QCompleter::eventFilter(watched, event);
}

} // namespace reins
