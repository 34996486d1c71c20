#include "agent/FileMentions.h"

#include <QRegularExpression>

namespace reins {

bool asksAboutFile(const QString &request, const QString &file)
{
    if (!request.contains(file))
        return false;
    const QString name = R"((?<![\w./-]))" + QRegularExpression::escape(file) + R"((?![\w/-]|\.\w))";
    const QRegularExpression negated(
        R"((\b(not|no|never|without|except|avoid|ignore|skip)\b|n['\x{2019}]t\b)([^.!?\n]|\.\S)*?)" + name,
        QRegularExpression::CaseInsensitiveOption);
    return request.contains(QRegularExpression(name)) && !request.contains(negated);
}

bool isSourceFile(const QString &path)
{
    static const QRegularExpression ending(R"(\.(py|[cm]?[jt]sx?|go|rs|rb|java|c|cc|cpp|h|php|sh)$)");
    return path.contains(ending);
}

} // namespace reins
