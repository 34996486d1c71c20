#include "engine/rewind/PathChange.h"

#include "util/Tr.h"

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
        return Tr::tr("no copy was kept: unreadable, too large for the disk, or no ordinary file");
    if (isFinal())
        return Tr::tr("would be gone for good: unreadable, or too large for the disk");
    if (conflicts)
        return Tr::tr("conflicts with your own edit");
    if (userEdited)
        return ref ? Tr::tr("has moved since, which is taken back too") : Tr::tr("takes back your own edit");
    if (!movedFrom.isEmpty())
        return Tr::tr("moved back from %1").arg(movedFrom);
    return laterStep > 0 ? Tr::tr("takes back step %1's change too").arg(laterStep) : QString();
}

bool areAlike(const FileState &left, const FileState &right)
{
    return left.kind == right.kind && left.mode == right.mode && left.hash == right.hash;
}

} // namespace reins
