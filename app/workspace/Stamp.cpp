#include "workspace/Stamp.h"

#include "workspace/Walk.h"

#include <chrono>

namespace reins {

static qint64 nanosecondsOf(const timespec &time)
{
    // Unsigned, since a file may claim a date whose nanoseconds overflow.
    return qint64((quint64(time.tv_sec) * std::nano::den) + quint64(time.tv_nsec));
}

Stamp stampOf(const struct stat &status)
{
    // A folder's times follow its entries, which have stamps of their own.
    return S_ISDIR(status.st_mode) ? Stamp{status.st_mode}
                                   : Stamp{status.st_mode, status.st_size, qint64(status.st_ino),
                                           nanosecondsOf(status.st_mtim), nanosecondsOf(status.st_ctim)};
}

Stamp stampAt(const QString &path)
{
    return statusOf(path).transform(stampOf).value_or(Stamp{});
}

bool isOfLink(const Stamp &stamp)
{
    return S_ISLNK(stamp.front());
}

bool changedThisTick(const struct stat &status)
{
    using namespace std::chrono;
    const milliseconds tick = status.st_ctim.tv_nsec == 0 ? 2100ms : 50ms;
    return system_clock::now().time_since_epoch() - nanoseconds(nanosecondsOf(status.st_ctim)) < tick;
}

} // namespace reins
