#pragma once

#include "util/Result.h"

#include <functional>
#include <memory>
#include <optional>

class QFileDevice;

namespace reins {

struct WalkEntry;

struct WriteMode
{
    /// By default a file keeps its mode, and a new one follows the umask.
    std::optional<int> mode;
    /// The bytes reach the disk before they take the old ones' place.
    bool synced = true;
};

using FileFiller = std::function<Result<>(QFileDevice &file)>;
FileFiller fillerWith(const QByteArray &bytes);

/// The next version of the file at an absolute path. It changes nothing until it is put in place.
class PendingFile
{
public:
    /// It blocks.
    static Result<std::unique_ptr<PendingFile>> write(const QString &path, const FileFiller &fill,
                                                      std::optional<int> mode = {});
    explicit PendingFile(QByteArray target);
    ~PendingFile();
    Q_DISABLE_COPY_MOVE(PendingFile)

    [[nodiscard]] Result<> sync() const;
    Result<> putInPlace();

private:
    QByteArray m_target;
    /// Empty while it has none.
    QByteArray m_name;
    int m_handle = -1;
};

/// Makes or replaces the file at an absolute path, whole or not at all. It keeps its owner and its extended
/// attributes. It blocks.
///
/// QSaveFile lengthens the file's own name, which fails for one that is near the limit, and what it leaves
/// behind when it is killed cannot be told from the user's files.
Result<> writeWholeFile(const QString &path, const QByteArray &bytes, const WriteMode &manner = {});
/// The same, for more bytes than should be in memory.
Result<> fillWholeFile(const QString &path, const FileFiller &fill, const WriteMode &manner = {});

/// Makes a path another name of an existing file, in one step.
Result<> linkOver(const QString &existing, const QString &path);

/// Whether this is the file of a PendingFile.
bool isDraft(const WalkEntry &entry);
/// Removes a draft unless it is still being written.
void removeIfAbandoned(const WalkEntry &draft);

} // namespace reins
