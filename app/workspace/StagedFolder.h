#pragma once

#include "util/Result.h"
#include "workspace/WorkspaceLock.h"

namespace reins {

/// Fills an empty folder whole or not at all. The files are put into a hidden folder inside it, and moved up
/// at the end. What a killed process left there is removed by the next try.
class StagedFolder
{
public:
    /// The folder exists, and its path is absolute with links resolved. It is locked while this lives.
    static Result<std::unique_ptr<StagedFolder>> begin(const QString &folder);
    /// True too if it is missing, or holds only what an earlier try left.
    static bool isEmpty(const QString &folder);
    /// Whether it holds only that, and nobody is at work in it.
    static bool isAbandoned(const QString &folder);

    StagedFolder(QString folder, std::unique_ptr<WorkspaceLock> lock);
    ~StagedFolder();
    Q_DISABLE_COPY_MOVE(StagedFolder)

    /// Where to put the files.
    [[nodiscard]] QString path() const;
    Result<> commit();

private:
    QString m_folder;
    std::unique_ptr<WorkspaceLock> m_lock;
};

} // namespace reins
