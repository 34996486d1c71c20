#pragma once

#include <QByteArray>

#include <memory>

struct evp_md_ctx_st;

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
    std::shared_ptr<evp_md_ctx_st> m_context;
};

} // namespace reins
