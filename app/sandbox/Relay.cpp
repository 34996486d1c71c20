#include "sandbox/Relay.h"

namespace reins {

static void passOn(QTcpSocket *from, QTcpSocket *to)
{
    constexpr qint64 mostWaiting = qint64{256} * 1024;
    const auto pump = [from, to] {
        const bool canWrite = to->state() == QAbstractSocket::ConnectedState;
        if (canWrite && to->bytesToWrite() < mostWaiting && from->bytesAvailable() > 0)
            to->write(from->readAll());
        if (canWrite && from->state() == QAbstractSocket::UnconnectedState && from->bytesAvailable() == 0)
            to->disconnectFromHost();
    };
    from->setReadBufferSize(mostWaiting);
    QObject::connect(from, &QIODevice::readyRead, to, pump);
    QObject::connect(from, &QAbstractSocket::disconnected, to, pump);
    QObject::connect(to, &QIODevice::bytesWritten, from, pump);
    pump();
}

void relay(QTcpSocket *first, QTcpSocket *second)
{
    const auto deleteIfDone = [first, second] {
        if (first->state() == QAbstractSocket::UnconnectedState
            && second->state() == QAbstractSocket::UnconnectedState)
            first->deleteLater();
    };
    for (QTcpSocket *socket : {first, second})
        QObject::connect(socket, &QAbstractSocket::disconnected, first, deleteIfDone, Qt::QueuedConnection);
    passOn(first, second);
    passOn(second, first);
    deleteIfDone();
}

} // namespace reins
