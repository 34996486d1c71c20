#include "ui/inspector/HeldRequests.h"

#include "projection/RequestIndex.h"

#include <algorithm>

namespace reins {

static QString keyOfHeld(const Hold &hold)
{
    return requestKey(hold.step, hold.effect);
}

void HeldRequests::setRun(const QString &run)
{
    m_run = run;
    m_holds.clear();
    m_sent.clear();
}

void HeldRequests::setHolds(const QList<Hold> &holds)
{
    m_holds.clear();
    for (const Hold &hold : holds) {
        const auto *held = hold.as<HeldRequest>();
        if (!held || hold.run != m_run || m_sent.contains(hold.id))
            continue;
        m_holds.append(hold);
        if (const std::optional<ChatRequest> &earlier = held->exchange.edit) {
            if (!m_offered.contains(hold.id) && !editOf(keyOfHeld(hold)))
                edit(keyOfHeld(hold), *earlier);
            m_offered.insert(hold.id);
        }
        carryEditOver(hold);
    }
}

/// A resume may propose the request with other parameters, or other messages, to which the edit does not fit.
void HeldRequests::carryEditOver(const Hold &hold)
{
    const QString key = keyOfHeld(hold);
    const auto earlier = m_edits.constFind({m_run, key});
    if (earlier == m_edits.cend() || earlier->proposed == proposalOf(hold))
        return;
    ChatRequest request = proposalOf(hold);
    if (earlier->proposed.messages == request.messages)
        request.messages = earlier->edited.messages;
    edit(key, request);
}

const Hold *HeldRequests::find(const QString &key) const
{
    const auto hold = std::ranges::find(m_holds, key, keyOfHeld);
    return hold == m_holds.cend() ? nullptr : &*hold;
}

QString HeldRequests::oldestKey() const
{
    return m_holds.isEmpty() ? QString() : keyOfHeld(m_holds.constFirst());
}

QSet<QString> HeldRequests::keys() const
{
    QSet<QString> keys;
    for (const Hold &hold : m_holds)
        keys.insert(keyOfHeld(hold));
    return keys;
}

void HeldRequests::edit(const QString &key, const ChatRequest &request)
{
    const Hold *hold = find(key);
    if (hold != nullptr && proposalOf(*hold) != request)
        m_edits.insert({m_run, key}, {proposalOf(*hold), request});
    else
        dropEdit(key);
}

void HeldRequests::dropEdit(const QString &key)
{
    m_edits.remove({m_run, key});
}

std::optional<ChatRequest> HeldRequests::editOf(const QString &key) const
{
    const auto edit = m_edits.constFind({m_run, key});
    return edit == m_edits.cend() ? std::nullopt : std::optional(edit->edited);
}

void HeldRequests::markSent(qint64 hold)
{
    m_sent.insert(hold);
    m_holds.removeIf([hold](const Hold &held) { return held.id == hold; });
}

} // namespace reins
