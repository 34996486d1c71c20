#include "ui/workspace/FileEditor.h"

#include "util/Async.h"

#include <QFileInfo>

namespace reins {
namespace {

/// Text enters the editor in pieces of this size, with the event loop running in between.
constexpr qsizetype editorFeedSize = 256LL * 1024;
constexpr qsizetype largeTextSize = 2LL * 1024 * 1024;

} // namespace

FileEditor::FileEditor(DiskFile file, QWidget *parent)
    : CodeEditor(parent)
    , m_file(std::move(file))
{
    setLineNumbersVisible(true);
    setReadOnly(true);
    m_readTimer.setSingleShot(true);
    m_readTimer.setInterval(std::chrono::milliseconds(100));
    connect(&m_readTimer, &QTimer::timeout, this, &FileEditor::readDisk);
    connect(&m_feedTimer, &QTimer::timeout, this, &FileEditor::feed);
    connect(this, &QsciScintilla::modificationChanged, this, &FileEditor::stateChanged);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &FileEditor::noteChangeOnDisk);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        const QFileInfo info(m_file.absolutePath());
        if (m_watcher.files().isEmpty() || m_watcher.directories().isEmpty() || info.isSymLink())
            noteChangeOnDisk();
    });
    readDisk();
}

void FileEditor::recover(const DiskFile::Version &draft)
{
    load(draft);
    m_unwritten = true;
    m_recovered = true;
    emit stateChanged();
}

void FileEditor::setDraftError(const QString &error)
{
    if (std::exchange(m_draftError, error) != error)
        emit stateChanged();
}

void FileEditor::save()
{
    if (m_saving)
        m_saveAgain = true;
    else if (m_base && hasEdits() && !isLoading())
        write(*m_base);
}

void FileEditor::keepMine()
{
    if (m_conflict && !m_saving && !isLoading())
        write(*m_conflict);
}

void FileEditor::keepBoth()
{
    if (!m_base || !m_conflict || m_saving || isLoading())
        return;
    beginSaving();
    const auto copy =
        inWorker([file = m_file, text = utf8(), bom = m_base->bom] { return file.writeCopy(text, bom); });
    onReady(copy, this, [this](const Result<QString> &name) {
        endSaving(name ? QString() : name.error());
        if (name && !isModified()) {
            takeDisk();
            emit copySaved(*name);
        }
    });
}

void FileEditor::takeDisk()
{
    if (m_conflict && !m_saving)
        load(DiskFile::Version(*m_conflict));
}

void FileEditor::noteChangeOnDisk()
{
    if (!m_readTimer.isActive())
        m_readTimer.start();
}

void FileEditor::readDisk()
{
    if (m_reading || m_saving || m_feedTimer.isActive()) {
        noteChangeOnDisk();
        return;
    }
    // A watch follows the inode, so a file that was replaced needs a new one.
    const QFileInfo info(m_file.absolutePath());
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    m_watcher.addPath(nearestFolder(info.path()));
    if (info.isFile())
        m_watcher.addPath(info.filePath());

    m_reading = true;
    onReady(inWorker([file = m_file] { return file.read(); }), this,
            [this, saves = m_saves](const DiskFile::Version &version) {
                m_reading = false;
                if (saves == m_saves)
                    reconcile(version);
            });
}

void FileEditor::reconcile(const DiskFile::Version &version)
{
    if (m_base && m_base->sameAs(version)) {
        m_conflict.reset();
    } else if (m_base && m_base->problem.isEmpty() && version.problem.isEmpty() && version.text == utf8()) {
        m_base = version;
        m_conflict.reset();
        m_saveError.clear();
        m_unwritten = false;
        m_recovered = false;
        setModified(false);
    } else if (hasEdits()) {
        m_conflict = version;
    } else {
        load(version);
    }
    emit stateChanged();
}

void FileEditor::load(const DiskFile::Version &version)
{
    m_topLine = firstVisibleLine();
    m_caret = SendScintilla(SCI_GETCURRENTPOS);
    m_base = version;
    m_conflict.reset();
    m_saveError.clear();
    m_unwritten = false;
    m_recovered = false;
    m_feedTimer.start();
    setText({});
    const qsizetype size = version.text.value_or(QByteArray()).size();
    setColourable(size <= largeTextSize);
    setReadOnly(true);

    // For each change that it hears of, QScintilla counts the characters before it.
    SendScintilla(SCI_SETMODEVENTMASK, size > largeTextSize ? 0 : SC_MODEVENTMASKALL);
    SendScintilla(SCI_ALLOCATE, static_cast<long>(size + editorFeedSize));
    setLanguageFor(size > largeTextSize ? QString() : m_file.relativePath);
    feed();
}

void FileEditor::feed()
{
    if (!m_base)
        return;
    const QByteArray text = m_base->text.value_or(QByteArray());
    loadMore(QByteArrayView(text).sliced(length(), std::min(editorFeedSize, text.size() - length())));
    if (length() < text.size())
        return;

    m_feedTimer.stop();
    setReadOnly(!m_base->problem.isEmpty());
    setIndentationsUseTabs(text.left(editorFeedSize).contains("\n\t"));
    SendScintilla(SCI_GOTOPOS, m_caret);
    setFirstVisibleLine(m_topLine);
    emit loaded();
    emit stateChanged();
}

void FileEditor::write(const DiskFile::Version &expected)
{
    if (!m_base)
        return;
    const auto written = inWorker([file = m_file, expected, text = utf8(), bom = m_base->bom] {
        return file.replace(expected, text, bom);
    });
    beginSaving();
    onReady(written, this, [this](const Result<DiskFile::Version> &version) {
        if (version) {
            m_base = *version;
            m_conflict.reset();
            m_unwritten = false;
        }
        endSaving(version ? QString() : version.error());
    });
}

void FileEditor::beginSaving()
{
    ++m_saves;
    m_saving = true;
    m_unwritten = true;
    m_recovered = false;
    m_saveError.clear();
    setModified(false);
    emit stateChanged();
}

void FileEditor::endSaving(const QString &error)
{
    m_saving = false;
    m_saveError = error;
    noteChangeOnDisk();
    if (std::exchange(m_saveAgain, false) && !m_unwritten)
        save();
    emit stateChanged();
}

} // namespace reins
