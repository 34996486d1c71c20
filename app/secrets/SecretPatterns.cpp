#include "secrets/SecretPatterns.h"

#include "util/ReplaceMatches.h"

#include <QSet>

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

QString replacePrefixedKeys(const QString &text, const std::function<QString(const QString &)> &replacement)
{
    constexpr qsizetype shortestKey = 26;
    static const QRegularExpression key(
        R"((?|(?i:extraheader ?= ?"?authorization: \w+ )\K([^\s"'\\]{20,4000}+)|)"
        // In JSON text, the letter of an escape may stand just before a key.
        R"((?:(?<![\w-])|(?<=\\[nrt]))(?:(?:gh[pousr]_|hf_|npm_|gsk_|xai-|sk-|[rs]k_live_)(?=[A-Za-z0-9]{24}))"
        R"(|github_pat_|glpat-|sk-(?:ant|proj|svcacct|admin|or-v1)-|xox[abprs]-|pypi-AgE|AIza(?=[\w-]{35}(?![\w-]))))"
        R"(([\w-]{20,400}+)))");
    if (text.size() < shortestKey)
        return text;
    return replaceMatches(text, key, [&](const QRegularExpressionMatch &match) {
        // A manual puts a row of one letter, or a few words, in a key's place.
        constexpr qsizetype fewestCharacters = 10;
        const QString rest = match.captured(1);
        const bool isReal =
            QSet<QChar>(rest.begin(), rest.end()).size() >= fewestCharacters && looksGenerated(rest);
        return isReal ? replacement(match.captured()) : match.captured();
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
    replacePrefixedKeys(text, [&secrets](const QString &key) {
        secrets.append({"API key", key, Secret::Kind::Distinctive});
        return key;
    });
    return secrets;
}

} // namespace reins
