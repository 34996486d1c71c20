#pragma once

#include <QRegularExpression>

namespace reins {

/// A .gitignore has no {a,b}.
enum class Braces : quint8 { Alternatives, Plain };

/// A regular expression for the paths that a glob matches, by the rules of git and ripgrep: `*` stays within
/// a name, `**` crosses folders, and a glob with no slash before its end matches at any depth. It has no
/// anchors and captures nothing. QRegularExpression::fromWildcard() knows neither `**` nor braces.
QString globExpression(QStringView glob, Braces braces);

/// Chooses files as ripgrep's --glob does. One that begins with `!` chooses all that it does not match.
class Glob
{
public:
    /// An empty one chooses everything.
    explicit Glob(const QString &glob, Qt::CaseSensitivity sensitivity = Qt::CaseSensitive);

    [[nodiscard]] bool isValid() const { return m_expression.isValid(); }
    /// The glob may be meant from the workspace or from `folder`, which holds the path.
    [[nodiscard]] bool chooses(const QString &path, const QString &folder = {}) const;

private:
    bool m_excludes;
    QRegularExpression m_expression;
};

} // namespace reins
