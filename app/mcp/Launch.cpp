#include "mcp/Launch.h"

#include "core/Json.h"
#include "core/Tr.h"
#include "mcp/RawJson.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace reins::mcp {

namespace {

bool namesAKey(const QString &name)
{
    static const QRegularExpression key("key|token|secret|passw|pass$|pwd|auth(?!or$|or_)|credential|cookie",
                                        QRegularExpression::CaseInsensitiveOption);
    return name.contains(key);
}

/// USE_AUTH=true and MAX_TOKENS=4096 are settings, but a password may be that short.
int shortestKey(const QString &name, bool fromEnvironment)
{
    static const QRegularExpression password("(passw(or)?d|pass|pwd|secret)$",
                                             QRegularExpression::CaseInsensitiveOption);
    if (name.contains(password))
        return 4;
    return fromEnvironment || namesAKey(name) ? 8 : 16;
}

/// Fills in ${VAR}, ${env:VAR} and ${VAR:-default}, once, and keeps the first problem.
struct VariableFiller
{
    QString filled(const QString &text)
    {
        static const QRegularExpression variable(R"(\$\{(?:env:)?(\w+|input:[^{}]*)(?::-([^{}]*))?\})");
        QString result;
        qsizetype copied = 0;
        for (const QRegularExpressionMatch &match : variable.globalMatch(text)) {
            result += text.mid(copied, match.capturedStart() - copied) + valueOf(match);
            copied = match.capturedEnd();
        }
        return result + text.mid(copied);
    }

    QString filledPath(const QString &text)
    {
        return text == "~" || text.startsWith("~/") ? QString(QDir::homePath() + filled(text.mid(1)))
                                                    : filled(text);
    }

    QString valueOf(const QRegularExpressionMatch &match)
    {
        const QString name = match.captured(1);
        if (name == "workspaceFolder")
            return workspace;
        if (name == "userHome")
            return QDir::homePath();
        QString value = qEnvironmentVariable(qPrintable(name)).trimmed();
        if (value.isEmpty() && match.hasCaptured(2))
            return match.captured(2);
        if (name.startsWith("input:"))
            problem = Tr::tr("Reins does not ask for ${%1}. Write ${VARIABLE}, and set that.").arg(name);
        else if (!qEnvironmentVariableIsSet(qPrintable(name)))
            problem =
                Tr::tr("It needs the variable %1, which is not set in the environment of Reins.").arg(name);
        redactor.add(name, value, true);
        return value;
    }

    QString workspace;
    Redactor redactor;
    QString problem;
};

Result<Launch> remoteLaunch(const ServerConfig &server, VariableFiller &filler)
{
    const QString address = filler.filled(server.url);
    filler.redactor.addKeysIn(address);
    Launch launch{.url = QUrl(address)};
    for (const auto &[name, written] : server.headers.asKeyValueRange()) {
        const QString value = filler.filled(written).trimmed();
        if (value.contains('\n') || value.contains('\r'))
            return failure(Tr::tr("The header %1 has a line break in it.").arg(name));
        launch.headers.insert(name.toLower().toUtf8(), value.toUtf8());
        filler.redactor.add(name, value, false);
        filler.redactor.add(name, value.section(' ', 1), false);
    }
    if (launch.url.host().isEmpty() || (launch.url.scheme() != "http" && launch.url.scheme() != "https"))
        return failure(Tr::tr("Its “url” must begin with http:// or https://, and name a host."));
    return launch;
}

QProcessEnvironment environmentFor(const ServerConfig &server, VariableFiller &filler)
{
    QProcessEnvironment environment;
    for (const char *name :
         {"HOME", "PATH", "USER", "LOGNAME", "SHELL", "TERM", "TMPDIR", "TZ", "LANG", "LC_ALL"}) {
        if (qEnvironmentVariableIsSet(name))
            environment.insert(QLatin1StringView(name), qEnvironmentVariable(name));
    }
    for (const auto &[name, written] : server.env.asKeyValueRange()) {
        environment.insert(name, filler.filledPath(written));
        filler.redactor.add(name, environment.value(name), false);
        filler.redactor.addKeysIn(environment.value(name));
    }
    return environment;
}

QString findProgram(const QString &name, const ProcessRequest &process)
{
    return QStandardPaths::findExecutable(name.contains('/') ? QDir(process.folder).absoluteFilePath(name)
                                                             : name,
                                          process.environment.value("PATH").split(':', Qt::SkipEmptyParts));
}

Result<Launch> programLaunch(const ServerConfig &server, VariableFiller &filler)
{
    ProcessRequest process{.folder = QDir(server.folder).absoluteFilePath(filler.filledPath(server.cwd)),
                           .environment = environmentFor(server, filler)};
    QDir().mkpath(server.folder);
    if (!QFileInfo(process.folder).isDir())
        return failure(Tr::tr("Its folder %1 does not exist.").arg(process.folder));
    // People also write the whole command line as the command.
    const bool isOneWord = !findProgram(filler.filledPath(server.command), process).isEmpty();
    const QStringList words =
        isOneWord ? QStringList{server.command} : QProcess::splitCommand(server.command);
    const QString program = findProgram(filler.filledPath(words.value(0)), process);
    if (program.isEmpty()) {
        return failure(Tr::tr("The program “%1” was not found, or may not be run. Install it, or give its "
                              "full path.")
                           .arg(words.value(0)));
    }
    process.command.append(program);
    for (const QString &argument : words.mid(1) + server.args)
        process.command.append(filler.filledPath(argument));
    filler.redactor.addKeysIn(process.command.join('\n'));
    return Launch{.process = process};
}

} // namespace

void Redactor::add(const QString &name, const QString &value, bool fromEnvironment)
{
    const bool isPath = value.startsWith('/') && QFileInfo::exists(value.section(':', 0, 0));
    if (isPath || value.size() < shortestKey(name, fromEnvironment))
        return;
    // A server may quote it in JSON or in an address.
    for (const QString &form : {value, QString::fromUtf8(toJsonText(value)).sliced(1).chopped(1),
                                QString::fromLatin1(QUrl::toPercentEncoding(value))}) {
        const auto shorter = std::ranges::find_if(
            m_hidden, [&form](const auto &hidden) { return hidden.first.size() < form.size(); });
        m_hidden.insert(shorter, {form, "${" + name + '}'});
    }
}

void Redactor::addKeysIn(const QString &text)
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

QString Redactor::hide(QString text) const
{
    for (const auto &[value, name] : m_hidden)
        text.replace(value, name);
    return text;
}

QByteArray Redactor::hideInJson(const QByteArray &json) const
{
    return withStrings(json, [this](const QString &text) { return hide(text); });
}

Result<Launch> Launch::of(const ServerConfig &server, const QString &workspace)
{
    const QString type = server.others["type"].toString(server.others["transport"].toString());
    if (server.isRemote() && type.compare("sse", Qt::CaseInsensitive) == 0) {
        return failure(
            Tr::tr("It uses the retired HTTP+SSE transport. Give its Streamable HTTP address, which "
                   "often ends in /mcp, and remove “type”."));
    }
    if (server.others.contains("envFile"))
        return failure(Tr::tr("Reins does not read “envFile”. Name the variables in “env”, as ${VARIABLE}."));
    VariableFiller filler{.workspace = workspace};
    Result<Launch> launch = server.isRemote() ? remoteLaunch(server, filler) : programLaunch(server, filler);
    if (!filler.problem.isEmpty())
        return failure(filler.problem);
    if (!launch)
        return failure(filler.redactor.hide(launch.error()));
    launch->redactor = filler.redactor;
    return launch;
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
