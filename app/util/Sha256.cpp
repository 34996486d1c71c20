#include "util/Sha256.h"

#include "util/OpenSsl.h"

#include <array>

namespace reins {

Sha256::Sha256()
    : m_context(std::make_shared<SHA256_CTX>())
{
    SHA256_Init(m_context.get());
}

QByteArray Sha256::of(QByteArrayView bytes)
{
    Sha256 hash;
    hash.add(bytes);
    return hash.result();
}

void Sha256::add(QByteArrayView bytes)
{
    SHA256_Update(m_context.get(), bytes.data(), static_cast<size_t>(bytes.size()));
}

QByteArray Sha256::result()
{
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256_Final(digest.data(), m_context.get());
    return QByteArrayView(digest).toByteArray();
}

} // namespace reins
