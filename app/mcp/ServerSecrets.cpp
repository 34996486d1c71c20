#include "mcp/ServerSecrets.h"

#include "util/OrderedJson.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace reins::mcp {

static bool namesAKey(const QString &name)
{
    static const QRegularExpression key("key|token|secret|passw|pass$|pwd|auth(?!or$|or_)|credential|cookie",
                                        QRegularExpression::CaseInsensitiveOption);
    return name.contains(key);
}

/// USE_AUTH=true and MAX_TOKENS=4096 are settings, but a password may be that short.
static int shortestKey(const QString &name, bool fromEnvironment)
{
    static const QRegularExpression password("(passw(or)?d|pass|pwd|secret)$",
                                             QRegularExpression::CaseInsensitiveOption);
    if (name.contains(password))
        return 4;
    return fromEnvironment || namesAKey(name) ? 8 : 16;
}

void ServerSecrets::add(const QString &name, const QString &value, bool fromEnvironment)
{
    const bool isPath = value.startsWith('/') && QFileInfo::exists(value.section(':', 0, 0));
    if (!isPath && value.size() >= shortestKey(name, fromEnvironment))
        m_redactor.add(value, "${" + name + '}');
}

void ServerSecrets::addKeysIn(const QString &text)
{
    static const QRegularExpression named(
        R"((?:--([\w-]++)\s|([\w-]++)[=:] ?)(?:Bearer |Basic )?(?=([^\s&;]+)))");
    static const QRegularExpression login(R"(://[^\s/:@]*+:([^\s/@]++)@)");
    for (const QRegularExpressionMatch &match : named.globalMatch(text)) {
        const QString name =
            match.captured(1) + match.captured(2).section('-', 0, -1, QString::SectionSkipEmpty);
        if (namesAKey(name) && !match.captured(3).startsWith("--"))
            add(name, match.captured(3), false);
    }
    for (const QRegularExpressionMatch &match : login.globalMatch(text))
        add("password", match.captured(1), false);
}

OrderedJson ServerSecrets::hideInSchema(const OrderedJson &schema) const
{
    const auto hidden = [this](const std::string &text) {
        return hide(QString::fromStdString(text)).toStdString();
    };
    if (schema.is_string())
        return hidden(schema.get_ref<const std::string &>());
    if (!schema.is_structured() || schema.empty())
        return schema;
    OrderedJson clean;
    for (auto member = schema.begin(); member != schema.end(); ++member) {
        if (schema.is_object())
            clean[hidden(member.key())] = hideInSchema(*member);
        else
            clean.push_back(hideInSchema(*member));
    }
    return clean;
}

QMap<QString, QString> replaceKeysWithVariables(ServerConfig &server)
{
    static const QRegularExpression scheme("^(Bearer|Basic|Token) +",
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression notInAName("\\W+");
    QMap<QString, QString> variables;
    for (auto [name, value] : (server.isRemote() ? server.headers : server.env).asKeyValueRange()) {
        const bool isSetting = value.size() < shortestKey(name, false) || value.startsWith('/');
        if (!namesAKey(name) || isSetting || value.contains("${"))
            continue;
        QString variable = server.isRemote() ? QString(server.name + '_' + name).toUpper() : name;
        variables[name] = variable.replace(notInAName, "_");
        value = scheme.match(value).captured() + "${" + variable + '}';
    }
    return variables;
}

} // namespace reins::mcp
