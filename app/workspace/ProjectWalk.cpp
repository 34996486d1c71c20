#include "workspace/ProjectWalk.h"

#include "workspace/IgnoreRules.h"

namespace reins {

ProjectWalk walkProject(const Workspace &workspace, const QString &folder, Ignored ignored,
                        const std::function<bool(const WalkEntry &)> &visit)
{
    const QString prefix = folder == "." ? QString() : folder + u'/';
    std::optional<IgnoreRules> rules;
    if (ignored == Ignored::LeftOut)
        rules.emplace(workspace);
    // A rule that covers a name which nobody uses covers the folder.
    if (rules && !prefix.isEmpty() && rules->ignores(prefix + "any name?", false))
        rules.reset();

    ProjectWalk walk;
    bool isWanted = true;
    const auto visitWanted = [&](WalkEntry entry) {
        entry.path.prepend(prefix);
        isWanted = !entry.isGit() && !(rules && rules->ignores(entry.path, entry.isFolder()));
        if (!isWanted && !entry.isGit())
            walk.leftOut.append(entry.isFolder() ? entry.path + u'/' : entry.path);
        return !isWanted || visit(entry);
    };
    walk.rootIsUnreadable = walkFolder(workspace.source(folder), visitWanted, [&isWanted] {
                                return isWanted;
                            }).contains(QString());
    return walk;
}

} // namespace reins
