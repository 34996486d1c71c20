#pragma once

#include <QRandomGenerator>
#include <QStringList>

namespace reins::test {

/// Makes shell scripts of random file changes. Few names are used, so that a path often changes its kind.
class RandomChanges
{
public:
    explicit RandomChanges(quint32 seed)
        : m_random(seed)
    {
    }

    int below(qsizetype end);
    QString script(int changes);

private:
    QString pick(const QStringList &choices);
    QString name();
    QString path();
    QString bytes();
    QString change();

    QRandomGenerator m_random;
};

} // namespace reins::test
