#include "mcp/Launch.h"

#include "util/Folders.h"
#include "util/ReplaceMatches.h"
#include "util/Tr.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace reins::mcp {

namespace {

/// Fills in ${VAR}, ${env:VAR} and ${VAR:-default}, once, and keeps the first problem.
struct VariableFiller
{
    QString filled(const QString &text)
    {
        static const QRegularExpression variable(R"(\$\{(?:env:)?(\w+|input:[^{}]*)(?::-([^{}]*))?\})");
        return replaceMatches(text, variable,
                              [this](const QRegularExpressionMatch &match) { return valueOf(match); });
    }

    /// The value of a variable or a header may also have $VAR. A password may hold a dollar sign, so that
    /// counts only for a variable that is set, or as a word of its own in capitals.
    QString filledValue(const QString &text)
    {
        static const QRegularExpression bare(R"((?<![\w$])\$([A-Za-z_]\w*+))");
        static const QRegularExpression alone(R"(^(\w+ )?\$[A-Z_][A-Z0-9_]*$)");
        return filled(replaceMatches(text, bare, [&text](const QRegularExpressionMatch &match) {
            return text.contains(alone) || qEnvironmentVariableIsSet(qPrintable(match.captured(1)))
                       ? QString("${" + match.captured(1) + '}')
                       : match.captured();
        }));
    }

    QString filledPath(const QString &text) { return filled(withHomeExpanded(text)); }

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
        secrets.add(name, value);
        return value;
    }

    QString workspace;
    ServerSecrets secrets;
    QString problem;
};

Result<Launch> remoteLaunch(const ServerConfig &server, VariableFiller &filler)
{
    const QString address = filler.filled(server.url);
    filler.secrets.addKeysIn(address);
    Launch launch{.url = QUrl(address)};
    for (const auto &[name, written] : server.headers.asKeyValueRange()) {
        const QString value = filler.filledValue(written).trimmed();
        if (value.contains('\n') || value.contains('\r'))
            return failure(Tr::tr("The header %1 has a line break in it.").arg(name));
        launch.headers.insert(name.toLower().toUtf8(), value.toUtf8());
        filler.secrets.add(name, value);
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
        environment.insert(name, filler.filledValue(withHomeExpanded(written)));
        filler.secrets.add(name, environment.value(name));
        filler.secrets.addKeysIn(environment.value(name));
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
    filler.secrets.addKeysIn(process.command.join('\n'));
    return Launch{.process = process};
}

} // namespace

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
        return failure(filler.secrets.hide(launch.error()));
    launch->secrets = filler.secrets;
    return launch;
}

} // namespace reins::mcp
