#include "sandbox/ProcessTree.h"

#include "workspace/Walk.h"

#include <QFile>
#include <QSet>

#include <array>

#include <unistd.h>

namespace reins {

static QByteArray processFile(int process, const QString &name)
{
    QFile file(QString("/proc/%1/%2").arg(process).arg(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QList<int> descendantsOf(int process, qsizetype most)
{
    QList<int> found{process};
    for (qsizetype next = 0; process > 0 && next < found.size() && found.size() <= most; ++next) {
        const int parent = found.at(next);
        for (const QString &thread : namesInFolder(QString("/proc/%1/task").arg(parent))) {
            for (const QByteArray &child : processFile(parent, "task/" + thread + "/children").split(' ')) {
                if (!child.isEmpty())
                    found.append(child.toInt());
            }
        }
    }
    return found.sliced(1);
}

static qint64 kibibytesIn(const QByteArray &file, const QByteArrayList &fields)
{
    qint64 sum = 0;
    for (const QByteArray &field : fields) {
        if (const qsizetype start = file.indexOf('\n' + field); start >= 0)
            sum += file.mid(start + 1 + field.size(), 32).simplified().split(' ').first().toLongLong();
    }
    return sum;
}

qint64 memoryOf(const QList<int> &processes, bool exact)
{
    qint64 sum = 0;
    for (const int process : processes) {
        // A process can hide its shares, but not its status.
        const QByteArray shares = exact ? processFile(process, "smaps_rollup") : QByteArray();
        sum += shares.isEmpty()
                   ? kibibytesIn(processFile(process, "status"), {"RssAnon:", "RssShmem:", "VmSwap:"})
                   : kibibytesIn(shares, {"Pss_Anon:", "Pss_Shmem:", "SwapPss:"});
    }
    return sum * 1024;
}

QList<quint16> portsServedBy(const QList<int> &processes)
{
    constexpr qsizetype mostFiles = 256;
    QSet<QByteArray> targets;
    for (const int process : processes) {
        const QString folder = QString("/proc/%1/fd/").arg(process);
        for (const QString &name : namesInFolder(folder, mostFiles)) {
            std::array<char, 64> target{};
            if (readlink(qPrintable(folder + name), target.data(), target.size() - 1) > 0)
                targets.insert(target.data());
        }
    }
    QList<quint16> ports;
    for (const QString &table : processes.isEmpty() ? QStringList() : QStringList{"net/tcp", "net/tcp6"}) {
        for (const QByteArray &line : processFile(processes.first(), table).split('\n')) {
            const QByteArrayList columns = line.simplified().split(' ');
            const quint16 port = columns.value(1).right(4).toUShort(nullptr, 16);
            const bool listens = columns.value(3) == "0A";
            if (listens && targets.contains("socket:[" + columns.value(9) + ']') && !ports.contains(port))
                ports.append(port);
        }
    }
    std::ranges::sort(ports);
    return ports;
}

} // namespace reins
