#pragma once

#include "ui/workspace/DiskFile.h"

#include <QList>
#include <QLockFile>

#include <memory>
#include <optional>

namespace reins {

/// An editor's unsaved text.
struct Draft
{
    DiskFile file;
    /// The version that was edited, with the edited text in place of its own.
    DiskFile::Version version;
};

/// Where one draft is stored. It is locked while in use, so that no other window takes it for abandoned. Its
/// functions block, so they are for one worker thread at a time.
class DraftFile
{
public:
    struct Abandoned
    {
        std::shared_ptr<DraftFile> place;
        Draft draft;
    };

    explicit DraftFile(const QString &path);

    /// Under a name of its own. Nothing is made until the first write.
    static std::shared_ptr<DraftFile> newIn(const QString &folder);
    /// Takes over the drafts whose program has died. One that cannot be read is left as it is.
    static QList<Abandoned> claimAbandoned(const QString &folder);

    Result<> write(const Draft &draft);
    void remove();

private:
    [[nodiscard]] std::optional<Draft> read() const;

    QString m_path;
    QLockFile m_lock;
};

} // namespace reins
