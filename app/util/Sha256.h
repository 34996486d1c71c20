#pragma once

#include <QByteArray>

#include <memory>

struct SHA256state_st;

namespace reins {

/// OpenSSL's, which uses the processor's own instructions. Snapshots hash every byte of a workspace, and
/// QCryptographicHash is several times slower.
class Sha256
{
public:
    Sha256();

    static QByteArray of(QByteArrayView bytes);

    void add(QByteArrayView bytes);
    /// The raw hash. Call it once.
    QByteArray result();

private:
    std::shared_ptr<SHA256state_st> m_context;
};

} // namespace reins
