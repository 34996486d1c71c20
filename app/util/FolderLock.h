#pragma once

#include <QString>

namespace reins {

/// Makes every other thread and process wait that wants a turn at the same folder. It writes nothing, so it
/// works on a full disk, and it ends with its process.
class FolderLock
{
public:
    /// Shared turns wait only for exclusive ones. IfFree is exclusive, and does not wait.
    enum class Mode : quint8 { Exclusive, Shared, IfFree };

    explicit FolderLock(const QString &folder, Mode mode = Mode::Exclusive);
    ~FolderLock();
    Q_DISABLE_COPY_MOVE(FolderLock)

    [[nodiscard]] bool isHeld() const { return m_held; }

private:
    int m_handle;
    bool m_held = false;
};

} // namespace reins
