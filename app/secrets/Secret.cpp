#include "secrets/Secret.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace reins {

constexpr auto anyLetterCase = QRegularExpression::CaseInsensitiveOption;

/// In small letters, with a space between them.
static QString wordsOfName(const QString &name)
{
    static const QRegularExpression gap("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");
    return name.split(gap, Qt::SkipEmptyParts).join(u' ').toLower();
}

/// Other names, such as SORT_KEY and AUTH_SERVICE, only may be a secret's.
static bool surelyNamesASecret(const QString &name)
{
    static const QRegularExpression sure(
        "(passw(or)?d|passphrase|secret|token|(api|access|secret|private|master|signing|encryption|license) "
        "?key"
        R"(|\b(db|pg|user|admin|root|smtp|mail)?(pass|pwd?)|\bpin|authorization)$)");
    return wordsOfName(name).contains(sure);
}

bool namesASecret(const QString &name)
{
    static const QRegularExpression speaksOfOne(
        R"((passw(or)?d|passphrase|secret|token|apikey)s?\b|\b(keys?|pass|pwd|salt|auth|credentials?|cookie)\b)");
    static const QRegularExpression aboutOne(
        R"(\b(url|uri|endpoint|path|file|dir|name|user(name)?|email|host|port|domain|ttl|expiry|timeout|type|provider)"
        "|enabled|required|algorithm|length|limit|header|prefix|mode|method|scheme|backend|sock|id)$");
    const QString words = wordsOfName(name);
    return surelyNamesASecret(name) || (words.contains(speaksOfOne) && !words.contains(aboutOne));
}

bool looksGenerated(const QString &text)
{
    static const QRegularExpression run("[A-Za-z0-9]{8,}+");
    static const QRegularExpression typed(
        R"(^(?:\d{1,12}|(?:[A-Z]{1,20}|[a-z]{1,20}|[A-Z]{0,4}[a-z]{1,14}(?:[A-Z][a-z]{2,14})*[A-Z]{0,4})\d{0,4})$)");
    for (QRegularExpressionMatchIterator runs = run.globalMatch(text); runs.hasNext();) {
        if (!runs.next().captured().contains(typed))
            return true;
    }
    return false;
}

QList<Secret> secretsInKey(const QString &name, const QString &value)
{
    static const QRegularExpression scheme("^(Bearer|Basic|Token) +", anyLetterCase);
    // A short word or number, or two short words. No word has five consonants in a row.
    static const QRegularExpression common(
        R"(^(?:.{0,5}|\d{1,9}|(?!.*[b-df-hj-np-tv-xz]{5})(?:\p{Lu}?\p{Ll}{1,13}|\p{Lu}{1,13}|[\p{Ll}_.-]{1,10}))$)");
    static const QRegularExpression standIn(
        R"(^(?=[a-z_. -]+$).*(?<![a-z])(test|dev|local|change|example|sample|dummy|fake|default|your)(?![a-z]))",
        anyLetterCase);
    const QString key = value.trimmed().remove(scheme);
    if (key.isEmpty())
        return {};
    return {{name, key,
             key.contains(common) || key.contains(standIn) ? Secret::Kind::CommonWord
                                                           : Secret::Kind::Distinctive}};
}

QList<Secret> secretsInNamedValue(const QString &name, const QString &value)
{
    static const QRegularExpression plain(
        R"(^(?:(?i:true|false|yes|no|on|off|none|null)|[01{\[]|\$\{\w+\}|\$[A-Z_]+|\$\(.+\))?$)");
    static const QRegularExpression path(R"(^(?:~|\.{0,2})/)");
    static const QRegularExpression shortNumber(R"(^[\d.]{1,9}$)");
    static const QRegularExpression words(R"(^[\p{L}_. -]+$)");
    const bool isSure = surelyNamesASecret(name);
    if (value.contains(plain) || (!isSure && value.contains(shortNumber))
        || (value.contains(path) && (!looksGenerated(value) || QFileInfo::exists(value.section(u':', 0, 0)))))
        return {};
    if (!isSure && value.contains(words) && !looksGenerated(value))
        return {{name, value, Secret::Kind::CommonWord}};
    return secretsInKey(name, value);
}

} // namespace reins
