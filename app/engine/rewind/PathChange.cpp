#include "engine/rewind/PathChange.h"

#include "util/Tr.h"
#include "workspace/Scanner.h"

namespace reins {

QString PathChange::kind() const
{
    if (to.kind == FileState::Kind::Absent)
        return "deleted";
    return from.kind == FileState::Kind::Absent ? QString("added") : QString("changed");
}

QString PathChange::warning() const
{
    if (isImpossible())
        return Tr::tr("no copy was kept: over %1 MiB, or no ordinary file").arg(Scanner::largestFileMiB);
    if (isFinal())
        return Tr::tr("would be gone for good: over %1 MiB, or no ordinary file")
            .arg(Scanner::largestFileMiB);
    if (userEdited)
        return Tr::tr("takes back your own edit");
    return laterStep > 0 ? Tr::tr("takes back step %1's change too").arg(laterStep) : QString();
}

bool areAlike(const FileState &left, const FileState &right)
{
    return left.kind == right.kind && left.mode == right.mode && left.hash == right.hash;
}

} // namespace reins
