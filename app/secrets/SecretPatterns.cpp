#include "secrets/SecretPatterns.h"

#include "util/ReplaceMatches.h"

namespace reins {

/// The "n" of an escaped line break is no part of one.
static const QRegularExpression &base64Run()
{
    static const QRegularExpression run(R"((?<!\\)[A-Za-z0-9+/]{4,}+={0,2})");
    return run;
}

QStringList privateKeyLines(const QString &text)
{
    static const QRegularExpression key(
        R"((?:BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY|Private-Lines:)(.*?)(?:END [A-Z0-9 ]{0,20}PRIVATE KEY|Private-MAC|\z))",
        QRegularExpression::DotMatchesEverythingOption);
    constexpr qsizetype fullLine = 40;
    if (!text.contains(QLatin1StringView("PRIVATE KEY"))
        && !text.contains(QLatin1StringView("Private-Lines:")))
        return {};
    QStringList lines;
    for (const QRegularExpressionMatch &block : key.globalMatch(text)) {
        // Code that only names the header has no full line. A key's last line is short.
        QString last;
        const qsizetype before = lines.size();
        for (const QRegularExpressionMatch &run : base64Run().globalMatch(block.captured(1))) {
            if (run.capturedLength() >= fullLine && looksGenerated(run.captured()))
                lines.append(run.captured());
            last = run.captured();
        }
        if (lines.size() > before && block.capturedEnd() > block.capturedEnd(1) && last != lines.last())
            lines.append(last);
    }
    return lines;
}

QString replaceBase64Runs(const QString &text, const std::function<QString(const QString &)> &replacement)
{
    return replaceMatches(text, base64Run(),
                          [&](const QRegularExpressionMatch &run) { return replacement(run.captured()); });
}

/// As in a manual, a template or code that fills it in. A port before a query is no password either.
static bool standsForAPassword(const QString &password)
{
    static const QRegularExpression placeholder(
        R"(^(?:(?:your|my)?[_-]?(?:pass(?:w(?:or)?d)?|pwd?|secret|token)|x*|\*+|\.+|x-oauth-basic|%[sv]|\$\w+)$)"
        R"(|^(?:[$#]?\{|[$%]\(|\[|\d{1,5}[?#,;]))",
        QRegularExpression::CaseInsensitiveOption);
    return password.contains(placeholder);
}

QString replaceAddressPasswords(const QString &text,
                                const std::function<QString(const QString &)> &replacement)
{
    static const QRegularExpression login(
        R"(://([^\s/:@"'<>]{0,255}+)(?::([^\s/"'<>]{0,4096}))?@(?!sha256:))");
    static const QRegularExpression token(R"(^[\w-]{20,}$)");
    if (!text.contains(QLatin1StringView("://")))
        return text;
    return replaceMatches(text, login, [&](const QRegularExpressionMatch &match) {
        QString user = match.captured(1);
        const QString password = match.captured(2);
        if (user.contains(token) && looksGenerated(user))
            user = replacement(user);
        if (!match.hasCaptured(2))
            return QString("://" + user + u'@');
        return QString("://" + user + u':' + (standsForAPassword(password) ? password : replacement(password))
                       + u'@');
    });
}

QList<Secret> secretsByPattern(const QString &text)
{
    QList<Secret> secrets;
    for (const QString &line : privateKeyLines(text))
        secrets.append({"private key", line, Secret::Kind::KeyLine});
    replaceAddressPasswords(text, [&secrets](const QString &password) {
        secrets += secretsInKey("password", password);
        return password;
    });
    return secrets;
}

} // namespace reins
