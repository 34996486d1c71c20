#pragma once

#include "util/FolderLock.h"

#include <optional>

namespace reins {

/// A temporary folder in the data folder, where no agent's sandbox shows it. One that a killed process left
/// is removed when the next is made.
class ScratchFolder
{
public:
    explicit ScratchFolder(const QString &dataFolder);
    ~ScratchFolder();
    Q_DISABLE_COPY_MOVE(ScratchFolder)

    /// With links resolved. Empty if it could not be made.
    [[nodiscard]] const QString &path() const { return m_path; }

private:
    QString m_path;
    std::optional<FolderLock> m_inUse;
};

} // namespace reins
