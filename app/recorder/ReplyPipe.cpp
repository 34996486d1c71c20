#include "recorder/ReplyPipe.h"

namespace reins {

static constexpr std::chrono::milliseconds pipePatience(100);

void ReplyPipe::begin(const Head &head)
{
    const std::scoped_lock lock(m_mutex);
    m_head = m_head.value_or(head);
    m_reply.status = m_head->status;
    m_reply.headers = m_head->headers;
    m_changed.notify_one();
}

void ReplyPipe::write(const QByteArray &bytes)
{
    const std::scoped_lock lock(m_mutex);
    m_reply.totalMs = int(m_clock.elapsed());
    if (m_reply.body.isEmpty())
        m_reply.firstByteMs = m_reply.totalMs;
    m_reply.body += bytes;
    m_changed.notify_one();
}

void ReplyPipe::end(State state)
{
    const std::scoped_lock lock(m_mutex);
    m_state = state;
    m_changed.notify_one();
}

std::optional<ReplyPipe::Head> ReplyPipe::takeHead()
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, pipePatience, [this] { return m_head.has_value(); });
    return m_head;
}

std::pair<QByteArray, ReplyPipe::State> ReplyPipe::take(qsizetype most)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, pipePatience,
                       [this] { return m_taken < m_reply.body.size() || m_state != State::Open; });
    const QByteArray bytes = m_reply.body.mid(m_taken, most);
    m_taken += bytes.size();
    return {bytes, bytes.isEmpty() ? m_state : State::Open};
}

RelayedReply ReplyPipe::soFar()
{
    const std::scoped_lock lock(m_mutex);
    return m_reply;
}

} // namespace reins
