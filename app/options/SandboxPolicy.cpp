#include "options/RunOptions.h"
#include "util/Tr.h"

#include <QUrl>

namespace reins {

SandboxPolicy SandboxPolicy::narrowedTo(const SandboxPolicy &other) const
{
    // Without a sandbox there is nothing that code lacks.
    if (!other.enabled)
        return *this;
    SandboxPolicy narrow = *this;
    narrow.enabled = true;
    narrow.network = (network || !enabled) && other.network;
    for (const auto list : {&SandboxPolicy::folders, &SandboxPolicy::variables, &SandboxPolicy::hosts,
                            &SandboxPolicy::readOnlyFolders})
        (narrow.*list).removeIf([&](const QString &grant) { return !(other.*list).contains(grant); });
    return narrow;
}

QString SandboxPolicy::summary() const
{
    if (!enabled)
        return Tr::tr("no sandbox");
    QStringList reach = network ? QStringList{Tr::tr("the whole network")} : hosts;
    if (reach.isEmpty())
        reach.append(Tr::tr("no network"));
    reach += folders;
    for (const QString &folder : readOnlyFolders)
        reach.append(Tr::tr("%1 to read").arg(folder));
    for (const QString &variable : variables)
        reach.append(u'$' + variable);
    return Tr::tr("sandbox with %1").arg(reach.join(", "));
}

SandboxPolicy RunOptions::sandboxInForce() const
{
    SandboxPolicy policy = sandbox;
    policy.hosts.removeIf([this](const QString &host) { return approval.denies(QUrl("https://" + host)); });
    return policy;
}

} // namespace reins
