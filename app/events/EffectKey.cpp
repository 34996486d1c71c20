#include "events/EffectKey.h"

namespace reins {

EffectKey EffectKey::command() const
{
    return EffectKey(m_text.left(std::max<qsizetype>(0, m_text.lastIndexOf(u'/'))));
}

QString EffectKey::branch() const
{
    return m_text.left(std::max<qsizetype>(0, m_text.indexOf(u':')));
}

bool EffectKey::isCheck() const
{
    return m_text.startsWith("check.");
}

bool EffectKey::isChoice() const
{
    return m_text.contains("-choice");
}

EffectKeys EffectKeys::inside(const EffectKey &command)
{
    EffectKeys keys;
    keys.m_prefix = command.text() + u'/';
    return keys;
}

EffectKeys EffectKeys::ofBranch(const QString &name) const
{
    EffectKeys keys;
    keys.m_prefix = m_prefix + name + u':';
    return keys;
}

EffectKey EffectKeys::next(const QString &kind)
{
    return EffectKey(m_prefix + kind + u'.' + QString::number(m_counts[kind]++));
}

EffectKey EffectKeys::nextCheck()
{
    return next("check");
}

EffectKey EffectKeys::nextChoice(const QString &topic)
{
    return next(topic + "-choice");
}

} // namespace reins
