#pragma once

#include "engine/fork/ForkSource.h"
#include "journal/ContentWriter.h"

namespace reins {

/// What a fork's workspace is made from. Its functions block.
class ForkFiles
{
public:
    /// Which version is taken of a file that did not change during the parent's run.
    enum class Others : quint8 { AsTheyWere, AsTheyAreNow };
    static Result<ForkFiles> read(Journal &journal, const RunSummary &parent, const ForkSource &source,
                                  Others others = Others::AsTheyWere);

    [[nodiscard]] const Lineage &lineage() const { return m_lineage; }
    /// Those of the paths that the parent's folder has in another version now.
    [[nodiscard]] QStringList editedSince(const QStringList &paths) const;

    /// Gives a line for each path that the fork must do without. Without the sandbox it cannot borrow
    /// folders, and gets copies of them.
    Result<QStringList> writeTo(Journal &journal, const QString &folder, bool sandboxed) const;

private:
    [[nodiscard]] bool copyUnkept(const QString &path, const QString &folder) const;
    [[nodiscard]] bool cloneFromParent(const QString &path, const FileState &state,
                                       QFileDevice &target) const;
    [[nodiscard]] Result<QStringList> lendFolders(const QString &folder, bool sandboxed) const;

    QString m_parentFolder;
    qint64 m_time = 0;
    Manifest m_files;
    /// The parent's as they were last seen, with their stamps.
    Manifest m_present;
    QStringList m_repositories;
    QJsonObject m_gitHead;
    Lineage m_lineage;
    /// For files that the parent's first snapshot had not reached.
    QHash<QByteArray, QByteArray> m_smallContents;
    ContentWriter::Pin m_pin;
};

/// A trial's workspaces are removed once they have been judged. This brings one back as its run left it, and
/// does nothing for any other run. It blocks.
Result<> reopenWorkspace(Journal &journal, const RunSummary &run);

} // namespace reins
