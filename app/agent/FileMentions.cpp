#include "agent/FileMentions.h"

#include <QRegularExpression>

namespace reins {

bool rulesOutFile(const QString &text, const QString &path)
{
    const QString name = path.section(u'/', -1);
    if (!text.contains(name, Qt::CaseInsensitive))
        return false;
    return text.contains(QRegularExpression(
        R"((\b(not|no|never|without|except|avoid|ignore|skip)\b|n['\x{2019}]t\b)([^.!?\n]|\.\S)*?(?<![\w.-]))"
            + QRegularExpression::escape(name) + R"((?![\w/-]|\.\w))",
        QRegularExpression::CaseInsensitiveOption));
}

bool asksAboutFile(const QString &request, const QString &file)
{
    return request.contains(file)
           && request.contains(QRegularExpression(R"((?<![\w./-]))" + QRegularExpression::escape(file)
                                                  + R"((?![\w/-]|\.\w))"))
           && !rulesOutFile(request, file);
}

bool isSourceFile(const QString &path)
{
    static const QRegularExpression ending(R"(\.(py|[cm]?[jt]sx?|go|rs|rb|java|c|cc|cpp|h|php|sh)$)");
    return path.contains(ending);
}

} // namespace reins
