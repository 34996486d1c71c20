#include "secrets/Secret.h"

#include "secrets/SecretPatterns.h"

#include <QFileInfo>
#include <QProcessEnvironment>
#include <QRegularExpression>

namespace reins {

static QStringList wordsOfName(const QString &name)
{
    static const QRegularExpression gap("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");
    return name.split(gap, Qt::SkipEmptyParts).join(u' ').toLower().split(u' ');
}

static bool isSecretWord(const QString &word)
{
    static const QRegularExpression secret(
        "(passw(or)?d|passphrase|secret|token|(api|access|secret|private)key)$"
        "|^(key|pass|pwd?|pin|salt|auth|authorization|credentials?|cookie)$");
    return word.contains(secret);
}

bool namesASecret(const QString &name)
{
    static const QRegularExpression aboutASecret(
        "^(url|uri|endpoint|path|file|dir|name|user(name)?|email|host|port|domain|ttl|expiry|timeout|type|"
        "provider"
        "|enabled|required|algorithm|length|limit|header|prefix|mode|method|scheme|backend|sock|id)$");
    const QStringList words = wordsOfName(name);
    return std::ranges::any_of(words, isSecretWord) && !words.last().contains(aboutASecret);
}

bool looksGenerated(const QString &token)
{
    static const QRegularExpression typed(
        R"(^(?:.{0,7}|\d{1,12}|(?:[A-Z]{1,20}|[a-z]{1,20}|(?:[a-z]{2,14})?(?:[A-Z][a-z]{2,14})+)\d{0,4})$)");
    return !token.contains(typed);
}

/// Settings such as a path, an address or a model's name are made of ordinary words.
static QStringList generatedPartsOf(const QString &value)
{
    static const QRegularExpression part(R"([^\s/:@?&=,;"'\\]+)");
    static const QRegularExpression gap("[^A-Za-z0-9]+");
    QStringList parts;
    for (const QRegularExpressionMatch &match : part.globalMatch(value)) {
        if (std::ranges::any_of(match.captured().split(gap), looksGenerated))
            parts.append(match.captured());
    }
    return parts;
}

QList<Secret> secretsInKey(const QString &name, const QString &value)
{
    static const QRegularExpression scheme("^(Bearer|Basic|Token) +",
                                           QRegularExpression::CaseInsensitiveOption);
    // A short word or number, or two short words. No word has five consonants in a row.
    static const QRegularExpression common(
        R"(^(?:.{0,5}|\d{1,9}|(?!.*[b-df-hj-np-tv-xz]{5})(?:\p{Lu}?\p{Ll}{1,13}|\p{Lu}{1,13}|[\p{Ll}_.-]{1,10}))$)");
    const QString key = value.trimmed().remove(scheme);
    if (key.isEmpty())
        return {};
    return {{name, key, key.contains(common) ? Secret::Kind::CommonWord : Secret::Kind::Distinctive}};
}

static bool isPlainSetting(const QString &name, const QString &value)
{
    static const QRegularExpression plain(
        R"(^(?:true|false|yes|no|on|off|none|null|[01{\[|>]|\$\{\w+\}|\$[A-Z_]+)?$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression path(R"(^(?:~|\.{0,2})/)");
    static const QRegularExpression number(R"(^[\d.]+$)");
    return value.contains(plain)
           || (value.contains(number) && !isSecretWord(wordsOfName(name).last()) && value.size() < 10)
           || (value.contains(path)
               && (generatedPartsOf(value).isEmpty() || QFileInfo::exists(value.section(u':', 0, 0))));
}

QList<Secret> secretsInSetting(const QString &name, const QString &value)
{
    if (isPlainSetting(name, value.trimmed()))
        return {};
    QList<Secret> secrets = secretsByPattern(value);
    if (!privateKeyLines(value).isEmpty())
        return secrets;
    const bool isAddress = value.contains("://");
    if (namesASecret(name) && !isAddress)
        return secretsInKey(name, value);
    // A host's name is often generated, and is no secret.
    static const QRegularExpression host(R"((?<=://|@)[\w.-]+(?=(?::\d+)?(?:[/?]|$)))");
    const QStringList parts = generatedPartsOf(isAddress ? QString(value).remove(host) : value);
    static const QRegularExpression base64(R"(^[\w+/=-]+$)");
    if (!parts.isEmpty() && value.contains(base64))
        return {{name, value}};
    for (const QString &part : parts)
        secrets.append({name, part});
    return secrets;
}

QList<Secret> secretsInEnvironment()
{
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QList<Secret> secrets;
    for (const QString &name : environment.keys()) {
        const QString value = environment.value(name);
        secrets += namesASecret(name) ? secretsInSetting(name, value) : secretsByPattern(value);
    }
    return secrets;
}

} // namespace reins
