#include "workspace/Bubblewrap.h"

#include "workspace/Paths.h"

#include <map>

namespace reins {

namespace {

/// Of /etc, only what programs need in order to work: the rest may hold passwords and keys.
QStringList systemPaths(bool network)
{
    QStringList paths{"/usr",
                      "/bin",
                      "/sbin",
                      "/lib",
                      "/lib32",
                      "/lib64",
                      "/etc/alternatives",
                      "/etc/fonts",
                      "/etc/group",
                      "/etc/ld.so.cache",
                      "/etc/localtime",
                      "/etc/matplotlibrc",
                      "/etc/mime.types",
                      "/etc/nsswitch.conf",
                      "/etc/os-release",
                      "/etc/passwd",
                      "/etc/protocols",
                      "/etc/services",
                      "/etc/hosts",
                      "/etc/ssl/openssl.cnf",
                      "/etc/ssl/certs",
                      "/etc/ssl/cert.pem",
                      "/etc/ca-certificates",
                      "/etc/pki/tls/certs",
                      "/etc/pki/ca-trust",
                      "/var/cache/fontconfig"};
    if (network)
        paths << "/etc/resolv.conf" << "/etc/gai.conf";
    return paths;
}

/// Every place in the sandbox at which the mounts show a path of the host, with no hidden folder in the way.
QStringList placesOf(const QString &path, const QList<Mount> &mounts, const QStringList &hidden = {})
{
    QStringList places;
    for (const Mount &mount : mounts) {
        const auto covers = [&](const QString &folder) {
            return isWithin(path, folder) && isWithin(folder, mount.source);
        };
        if (mount.kind != Mount::Kind::Link && isWithin(path, mount.source)
            && std::ranges::none_of(hidden, covers))
            places.append(mount.target + path.mid(mount.source.size()));
    }
    return places;
}

QStringList overlayStep(const Mount &mount)
{
    QStringList step;
    for (const QString &folder : mount.lower)
        step << "--overlay-src" << folder;
    return step << "--overlay" << mount.source << mount.work;
}

bool liesInMount(const QString &place, const QList<Mount> &mounts)
{
    return std::ranges::any_of(mounts, [&place](const Mount &mount) {
        return mount.kind != Mount::Kind::Link && isWithin(place, mount.target);
    });
}

} // namespace

/// Sorted by place, so that a mount comes after those that it lies in. For one place, the last word counts.
static std::map<QString, QStringList> mountStepsOf(const SandboxLayout &layout)
{
    std::map<QString, QStringList> steps;
    QList<Mount> mounts = layout.mounts;
    for (const QString &path : systemPaths(layout.network)) {
        steps[path] = {"--ro-bind-try", path};
        mounts.append({Mount::Kind::ReadOnly, path, path});
    }
    const QStringList scratch{"--size", QString::number(layout.scratchBytes), "--tmpfs"};
    if (!layout.home.isEmpty() && !liesInMount(layout.home, mounts))
        steps[layout.home] = layout.keptHome.isEmpty() ? scratch : QStringList{"--bind", layout.keptHome};
    steps["/tmp"] = layout.keptTmp.isEmpty() ? scratch : QStringList{"--bind", layout.keptTmp};
    steps["/dev/shm"] = scratch;
    steps["/dev"] = QStringList{"--dev"};
    steps["/proc"] = QStringList{"--proc"};

    for (const Mount &mount : layout.mounts) {
        if (mount.kind == Mount::Kind::Writable)
            steps[mount.target] = {"--bind", mount.source};
        else if (mount.kind == Mount::Kind::ReadOnly)
            steps[mount.target] = {"--ro-bind", mount.source};
        else if (mount.kind == Mount::Kind::Overlay)
            steps[mount.target] = overlayStep(mount);
        else if (!liesInMount(mount.target, mounts))
            steps[mount.target] = {"--symlink", mount.source};
    }
    for (const QString &path : layout.readOnly) {
        for (const QString &place : placesOf(path, mounts, layout.hidden))
            steps[place] = {"--ro-bind", path};
    }
    for (const Mount &standIn : layout.standIns) {
        for (const QString &place : placesOf(standIn.target, mounts, layout.hidden))
            steps[place] = {standIn.kind == Mount::Kind::Writable ? QString("--bind") : QString("--ro-bind"),
                            standIn.source};
    }
    for (const QString &path : layout.hidden) {
        for (const QString &place : placesOf(path, mounts))
            steps[place] = scratch;
    }

    return steps;
}

QStringList bubblewrapArguments(const SandboxLayout &layout)
{
    // There is no --clearenv, since --setenv would put granted values in the process list. bwrap is started
    // with just the environment that the code should have.
    QStringList arguments{"--unshare-all", "--new-session", "--cap-drop", "ALL"};
    if (layout.diesWithParent)
        arguments << "--die-with-parent";
    if (layout.network)
        arguments << "--share-net";
    for (const auto &[place, step] : mountStepsOf(layout))
        arguments << step << place;
    arguments << "--remount-ro" << "/dev" << "--remount-ro" << "/" << "--chdir" << layout.workingFolder
              << "--";
    return arguments;
}

} // namespace reins
