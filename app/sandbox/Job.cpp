#include "sandbox/Job.h"

namespace reins {

QString JobResult::remarkOnGit() const
{
    constexpr qsizetype mostNamed = 20;
    QStringList sentences;
    if (!git.repositories.isEmpty())
        sentences.append(
            QString("A new .git was made: %1.").arg(git.repositories.mid(0, mostNamed).join(", ")));
    if (!git.disarmed.isEmpty()) {
        sentences.append(
            QString("Git could run programs by these, so \".disarmed\" was added to their names: %1. "
                    "Only the user may take that back.")
                .arg(git.disarmed.mid(0, mostNamed).join(", ")));
    }
    if (!gitProblem.isEmpty())
        sentences.append(gitProblem.trimmed());
    return sentences.join(u' ');
}

} // namespace reins
