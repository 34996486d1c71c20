#include "commands/StagedEdit.h"

#include "commands/SyntaxCheck.h"
#include "util/System.h"
#include "workspace/Rebuildable.h"
#include "workspace/WholeFile.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

#include <filesystem>

namespace reins {

namespace {

/// For a file that is too large to have in memory, and shares its bytes with another.
FileFiller fillerAppendingTo(const QString &source, const QByteArray &bytes)
{
    return [source, bytes](QFileDevice &copy) {
        QFile original(source);
        const bool done = original.open(QIODevice::ReadOnly) && copyFileBytes(original, copy)
                          && copy.seek(copy.size()) && copy.write(bytes) == bytes.size();
        return done ? Result<>() : failure(qt_error_string(errno));
    };
}

/// For a file that is too large to copy each time.
Result<> appendInPlace(const QString &path, const QByteArray &bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered))
        return failure(file.errorString());
    const qint64 size = file.size();
    if (file.write(bytes) == bytes.size())
        return {};
    const QString reason = file.errorString();
    file.resize(size);
    return failure(reason);
}

Result<> removeFileOrEmptyFolder(const QString &path)
{
    std::error_code error;
    std::filesystem::remove(QFile::encodeName(path).constData(), error);
    if (error)
        return failure(QString::fromStdString(error.message()));
    return {};
}

Result<> makeFolders(const QString &path)
{
    std::error_code error;
    std::filesystem::create_directories(QFile::encodeName(path).constData(), error);
    if (error)
        return failure(QString::fromStdString(error.message()));
    return {};
}

QByteArray bytesAfter(const FileEdit &edit)
{
    return edit.action == FileEdit::Action::Append ? edit.before.bytes + edit.before.encode(edit.text)
                                                   : edit.before.encodeWhole(edit.text);
}

class StagedEdit
{
public:
    StagedEdit(CommandSetup setup, FileEdit edit)
        : m_setup(std::move(setup))
        , m_edit(std::move(edit))
        , m_path(m_setup.workspace.absolute(m_edit.path))
        , m_source(m_setup.workspace.source(m_edit.path))
    {
        if (m_edit.action == FileEdit::Action::Remove)
            return;
        if (!appendsToLargeFile())
            m_bytes = bytesAfter(m_edit);
        const auto status = statusOf(m_path);
        m_links = status ? qsizetype(status->st_nlink) - 1 : 0;
        m_otherNames = otherNamesOf(m_setup.workspace.root(), m_edit.path, status);
        // It fails if its folder has yet to be made, and is then tried again.
        if (!appendsInPlace())
            std::ignore = writeDraft();
        // Another worker does this while the disk keeps this one waiting.
        QFuture<void> aside = inWorker([this] { prepareReport(); });
        if (m_draft)
            m_synced = m_draft->sync();
        aside.waitForFinished();
    }

    [[nodiscard]] bool isQuick() const
    {
        constexpr qint64 largest = qint64{64} * 1024;
        return m_draft && m_links == 0 && m_edit.before.size + m_edit.text.size() <= largest
               && !isCheckedByProgram(m_edit.path);
    }

    CommandResult finish(const std::stop_token &stop)
    {
        const Result<> done = apply();
        m_draft.reset();
        if (done)
            return report(stop);
        return {.ok = false,
                .output = QString("%1 could not be changed: %2.").arg(m_edit.path, done.error()),
                .wasOvertaken = m_wasOvertaken};
    }

private:
    [[nodiscard]] bool knowsWholeText() const
    {
        return m_edit.action != FileEdit::Action::Remove && (m_edit.writesAll || m_edit.before.isComplete());
    }

    void prepareReport()
    {
        m_warning = warningOf(m_setup.workspace, m_edit);
        if (knowsWholeText()) {
            m_data["file"] =
                FileAccess{m_edit.writesAll ? FileAccess::Kind::Written : FileAccess::Kind::Edited,
                           m_edit.path, TextFile::versionOf(m_bytes), m_edit.before.version()}
                    .toJson();
        }
    }

    [[nodiscard]] bool appendsToLargeFile() const
    {
        return m_edit.action == FileEdit::Action::Append && !m_edit.before.isComplete();
    }

    [[nodiscard]] bool appendsInPlace() const
    {
        return appendsToLargeFile() && m_links == 0 && m_source == m_path;
    }

    Result<> writeDraft()
    {
        Result<std::unique_ptr<PendingFile>> draft = PendingFile::write(
            m_path, appendsToLargeFile() ? fillerAppendingTo(m_source, m_edit.before.encode(m_edit.text))
                                         : fillerWith(m_bytes));
        if (!draft)
            return failure(draft.error());
        m_draft = std::move(*draft);
        return {};
    }

    /// No snapshot has what the user saved while the disk kept this waiting.
    Result<> unlessOvertaken(const std::function<Result<>()> &change)
    {
        m_wasOvertaken = stampAt(m_path) != m_edit.stamp;
        return m_wasOvertaken ? failure("somebody else has just changed it. Read it again") : change();
    }

    Result<> draftInNewFolder()
    {
        Result<> done = unlessOvertaken([this] { return makeFolders(QFileInfo(m_path).path()); });
        if (done)
            done = writeDraft();
        return done ? m_draft->sync() : done;
    }

    Result<> apply()
    {
        if (m_edit.action == FileEdit::Action::Remove) {
            if (m_source != m_path)
                return failure("it is shared with another run. Use the shell");
            return unlessOvertaken([this] { return removeFileOrEmptyFolder(m_path); });
        }
        if (appendsInPlace())
            return unlessOvertaken(
                [this] { return appendInPlace(m_path, m_edit.before.encode(m_edit.text)); });
        Result<> done = m_draft ? m_synced : draftInNewFolder();
        if (done)
            done = unlessOvertaken([this] { return m_draft->putInPlace(); });
        for (const QString &name : std::as_const(m_otherNames)) {
            if (done)
                done = linkOver(m_path, m_setup.workspace.absolute(name));
        }
        return done;
    }

    [[nodiscard]] CommandResult report(const std::stop_token &stop) const
    {
        CommandResult result{.output = m_edit.report, .data = m_data};
        // A new file has taken the old one's place.
        if (m_links > m_otherNames.size())
            result.output += " Its hard link outside the workspace keeps the old content.";
        QString syntaxError;
        if (knowsWholeText()) {
            // Many a .json file has comments, which its readers allow.
            const auto earlier = isJsonFile(m_edit.path) ? findJsonFault(m_edit.before.text) : std::nullopt;
            if (!earlier || !m_edit.before.text.contains(QRegularExpression(R"((^|\s)/[/*])")))
                syntaxError = findSyntaxError(m_setup, m_edit.path, m_edit.newText(), stop);
            if (!syntaxError.isEmpty())
                result.data["syntax_error"] = true;
        }
        if (const QString warning = QString(m_warning + u' ' + syntaxError).trimmed(); !warning.isEmpty())
            result.output += " Warning: " + warning;
        if (!m_edit.excerpt.isEmpty())
            result.output += ' ' + m_edit.excerpt;
        return result;
    }

    CommandSetup m_setup;
    FileEdit m_edit;
    QString m_path;
    /// Where its present bytes are, which in a fork may be an ancestor's folder.
    QString m_source;
    /// How many other names the file has, and those of them that are in the workspace.
    qsizetype m_links = 0;
    QStringList m_otherNames;
    /// What the file is to hold, unless it is removed or too large to have in memory.
    QByteArray m_bytes;
    QString m_warning;
    QJsonObject m_data;
    std::unique_ptr<PendingFile> m_draft;
    Result<> m_synced;
    bool m_wasOvertaken = false;
};

} // namespace

StagedCommand stageEdit(const CommandSetup &setup, const Result<FileEdit> &edit, const std::stop_token &stop)
{
    if (!edit)
        return {.finish = [problem = edit.error()] { return CommandResult::failed(problem); },
                .isQuick = true};
    const auto staged = std::make_shared<StagedEdit>(setup, *edit);
    return {.finish = [staged, stop] { return staged->finish(stop); }, .isQuick = staged->isQuick()};
}

} // namespace reins
