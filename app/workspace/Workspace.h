#pragma once

#include "options/RunOptions.h"
#include "workspace/Paths.h"
#include "workspace/ScanFindings.h"

#include <memory>
#include <mutex>

namespace reins {

/// The folder that an agent works in. Copies are cheap, and safe on any thread.
class Workspace
{
public:
    /// Makes the folder if it is missing. Refuses one that contains the home or data folder.
    static Result<Workspace> open(const QString &folder, const QString &dataFolder);
    /// ~/Reins/TITLE-DATE, numbered if that exists. Nothing is made.
    static QString newFolderFor(const QString &title);
    /// The same, but it is made, so that no other run can choose it too.
    static QString makeFolderFor(const QString &title);

    /// Absolute, with links resolved.
    [[nodiscard]] const QString &root() const { return m_root; }
    /// As a trial's is. It is then no part of any project in which the data folder lies.
    [[nodiscard]] bool isInDataFolder() const { return m_isInDataFolder; }

    /// A path as a model gave it, made relative to the root with links resolved. It need not exist. Fails, in
    /// words for the model, when it leaves the workspace or enters a .git.
    [[nodiscard]] Result<QString> resolve(const QString &path, LastLink lastLink = LastLink::Follow) const;
    /// The absolute form of a path that resolve() gave.
    [[nodiscard]] QString absolute(const QString &relative) const { return m_root + u'/' + relative; }

    /// Where to read that path. In a fork's borrowed folder, it is an ancestor's file until the fork has its
    /// own.
    [[nodiscard]] QString source(const QString &relative) const;

    /// If the fork `standsIn` for its ancestors, code finds its files at their path, so that virtual
    /// environments and all that the model has seen still hold. File commands take either path.
    void setLineage(const Lineage &lineage, bool standsIn);
    [[nodiscard]] const Lineage &lineage() const { return m_lineage; }
    /// The workspace that a fork's line began with, or else the root.
    [[nodiscard]] QString origin() const
    {
        return m_lineage.ancestors.value(m_lineage.ancestors.size() - 1, m_root);
    }
    /// Where sandboxed code finds it.
    [[nodiscard]] QString rootForCode() const { return m_standsIn ? origin() : m_root; }
    /// For looking at what lies around such a path.
    [[nodiscard]] Workspace seenAt(const QString &root) const
    {
        Workspace seen = *this;
        seen.m_root = root;
        return seen;
    }

    /// Those of the latest snapshot, which all copies share. The sandbox goes by them.
    [[nodiscard]] ScanFindings findings() const;
    void setFindings(ScanFindings findings) const;

private:
    struct SharedFindings
    {
        std::mutex mutex;
        ScanFindings findings;
    };

    QString m_root;
    bool m_isInDataFolder = false;
    Lineage m_lineage;
    bool m_standsIn = false;
    std::shared_ptr<SharedFindings> m_shared = std::make_shared<SharedFindings>();
};

} // namespace reins
