#pragma once

#include <QHash>
#include <QString>

namespace reins {

/// Names one effect within its step, so that a resume or a replay finds it again.
///
/// "command.0" is the step's first command, and "command.0/question.0" a question asked inside that command.
/// "node2:command.0" is the first command of the branch node2.
class EffectKey
{
public:
    EffectKey() = default;
    explicit EffectKey(QString text)
        : m_text(std::move(text))
    {
    }

    [[nodiscard]] const QString &text() const { return m_text; }
    [[nodiscard]] bool isEmpty() const { return m_text.isEmpty(); }

    [[nodiscard]] bool isInsideCommand() const { return m_text.contains(u'/'); }
    /// The command inside which it was made; empty if there is none.
    [[nodiscard]] EffectKey command() const;
    [[nodiscard]] bool isInBranch() const { return m_text.contains(u':'); }
    /// Empty outside a branch.
    [[nodiscard]] QString branch() const;
    /// It runs the user's check.
    [[nodiscard]] bool isCheck() const;
    /// It puts a Consultation to the user.
    [[nodiscard]] bool isChoice() const;

    bool operator==(const EffectKey &) const = default;
    friend size_t qHash(const EffectKey &key, size_t seed = 0) { return qHash(key.m_text, seed); }

private:
    QString m_text;
};

/// Gives out the keys of a step, a command or a branch. Each kind is counted apart, so that an effect which a
/// resume skips shifts no other key.
class EffectKeys
{
public:
    static EffectKeys inside(const EffectKey &command);
    [[nodiscard]] EffectKeys ofBranch(const QString &name) const;

    EffectKey next(const QString &kind);
    EffectKey nextCheck();
    EffectKey nextChoice(const QString &topic);

private:
    QString m_prefix;
    QHash<QString, int> m_counts;
};

} // namespace reins
