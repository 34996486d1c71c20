#include "commands/custom/CustomProgram.h"

#include "agent/Arguments.h"
#include "commands/Blocking.h"
#include "secrets/Hiding.h"
#include "util/Json.h"
#include "util/JsonParser.h"
#include "util/JsonShape.h"
#include "util/Tr.h"

#include <QDir>
#include <QJsonDocument>

namespace reins {

static constexpr qsizetype mostPrintedBytes = 1024LL * 1024;

static SandboxPolicy withGrant(SandboxPolicy policy, const CommandGrant &grant)
{
    policy.network = policy.network || grant.network;
    policy.variables += grant.secrets;
    return policy;
}

static Redactor redactorOfVariables(const QStringList &names)
{
    Redactor redactor;
    for (const QString &name : names)
        addSecrets(redactor, secretsInKey(name, qEnvironmentVariable(qPrintable(name))));
    return redactor;
}

/// The declared fields of what a program printed, and `output` if it gives one.
static Result<QJsonObject> generatedData(const CommandSpec &spec, const QString &printed)
{
    if (printed.trimmed().startsWith('{')
        && JsonShape::of(printed.toUtf8()).depth > JsonParser::deepestNesting)
        return failure(
            QString("What it printed is nested more than %1 deep.").arg(JsonParser::deepestNesting));
    const QJsonDocument document =
        QJsonDocument::fromJson(printed.trimmed().isEmpty() ? "{}" : printed.toUtf8());
    if (!document.isObject())
        return failure("It must print one JSON object of at most 1 MiB, and anything else to stderr.");
    QJsonObject data;
    for (const ArgumentSpec &field :
         QList<ArgumentSpec>{{"output", ArgumentSpec::Type::Text, false}} + spec.generates) {
        const QJsonValue value = document[field.name];
        if (value.isUndefined() || value.isNull()) {
            if (field.required)
                return failure(QString("The field \"%1\" is missing from what it printed.").arg(field.name));
        } else if (hasType(value, field.type)) {
            data.insert(field.name, value);
        } else {
            return failure(QString("The field \"%1\" that it printed must be of the type %2.")
                               .arg(field.name, typeName(field.type)));
        }
    }
    return data;
}

CustomProgram::CustomProgram(CustomCommand definition, const CommandGrant &grant, const CommandSetup &setup)
    : m_definition(std::move(definition))
    , m_grant(grant)
    , m_policy(withGrant(setup.options.sandbox, grant))
    , m_sandbox(setup.sandbox
                    ? setup.sandbox
                    : std::make_shared<Sandbox>(setup.workspace, setup.options.sandbox, setup.dataFolder))
{
}

Command CustomProgram::commandOf(const std::shared_ptr<const CustomProgram> &program)
{
    const auto mustAsk = [program] {
        const QString problem = program->sandboxProblem();
        return problem.isEmpty() ? problem
                                 : Tr::tr("%1 If you approve, this command runs outside the sandbox, with "
                                          "your files and the network.")
                                       .arg(problem);
    };
    return {.spec = program->m_definition.spec,
            .commandClass = program->commandClass(),
            .touches = Touches::AnyFile,
            .run = blocking(std::bind_front(&CustomProgram::run, program)),
            .preview = [program](const QJsonObject & /*args*/,
                                 const KnownFile & /*known*/) { return program->preview(); },
            .mustAsk = mustAsk};
}

CommandClass CustomProgram::commandClass() const
{
    if (!m_policy.enabled)
        return CommandClass::External;
    return m_policy.network || !m_grant.isEmpty() ? CommandClass::Network : CommandClass::Change;
}

CommandPreview CustomProgram::preview() const
{
    QStringList reach;
    if (!m_policy.enabled)
        reach.append(Tr::tr("The sandbox is off: this command runs with your files and the network."));
    else if (m_policy.network)
        reach.append(Tr::tr("This command has the network, local addresses included."));
    if (!m_grant.secrets.isEmpty())
        reach.append(Tr::tr("It can read %1.").arg(m_grant.secrets.join(", ")));
    return {.warning = reach.join(' ')};
}

Result<Job> CustomProgram::jobFor(const QJsonObject &args) const
{
    for (const QString &secret : m_grant.secrets) {
        if (!qEnvironmentVariableIsSet(qPrintable(secret)))
            return failure(
                QString("It needs the secret %1, which the user must set in the environment of Reins.")
                    .arg(secret));
    }
    const QString folder = m_definition.folder();
    Job job{.input = toJsonText(args),
            .approvedOutside = true,
            .mostCharacters = mostPrintedBytes,
            .title = m_definition.spec.name,
            .ownPolicy = withGrant(m_sandbox->policy(), m_grant)};
    // A folder in the workspace is there already, and must stay writable.
    if (!isWithin(folder, m_sandbox->workspace().root()))
        job.mounts.append({Mount::Kind::ReadOnly, folder, folder});
    // It runs in the workspace, so its own files need their full paths.
    for (const QString &word : m_definition.run) {
        const QFileInfo file(QDir(folder), word);
        job.command.append(file.isFile() ? file.absoluteFilePath() : word);
    }
    if (QString &program = job.command.first(); program == "python" || program == "python3") {
        const Result<Python> python = m_sandbox->python(job);
        if (!python)
            return failure(python.error());
        program = python->program;
    } else if (!program.startsWith('/')) {
        job.command.prepend("/usr/bin/env");
    }
    return job;
}

CommandResult CustomProgram::run(const QJsonObject &args, const std::stop_token &stop) const
{
    const Result<Job> job = jobFor(args);
    const Result<JobResult> result = job ? m_sandbox->run(*job, stop) : failure(job.error());
    if (!result)
        return CommandResult::failed(
            QString("%1 was not run. %2").arg(m_definition.spec.name, result.error()));
    CommandResult read = readResult(result->process);
    if (!result->stoppedBecause.isEmpty())
        read.output += u'\n' + result->stoppedBecause;
    if (const QString remark = result->remarkOnGit(); !remark.isEmpty())
        read.output += u'\n' + remark;
    return read;
}

CommandResult CustomProgram::readResult(const ProcessResult &process) const
{
    const Redactor secrets = redactorOfVariables(m_grant.secrets);
    Result<QJsonObject> data = failure(QString("Exit code %1.").arg(process.exitCode));
    if (process.end == ProcessResult::End::TimedOut)
        data = failure(QString("It timed out after %1 s.").arg(m_policy.timeoutSeconds));
    else if (process.end == ProcessResult::End::Stopped)
        data = failure("The user stopped it.");
    else if (process.succeeded())
        data = generatedData(m_definition.spec, process.output);

    if (data) {
        QJsonObject fields = secrets.object(*data);
        QString output = fields.take("output").toString();
        if (output.isEmpty())
            output = fields.isEmpty() ? QString("Done.") : toDisplayText(fields);
        return {.output = output, .data = fields};
    }
    constexpr qsizetype mostQuoted = 8000;
    QStringList parts{QString("%1 failed. %2").arg(m_definition.spec.name, data.error())};
    // Python writes what is not ASCII as escapes, in which no secret would be found.
    const QJsonDocument printed = QJsonDocument::fromJson(process.output.toUtf8());
    const QString output =
        printed.isNull() ? process.output : QString::fromUtf8(printed.toJson(QJsonDocument::Compact));
    if (!output.isEmpty())
        parts.append("stdout:\n" + secrets.text(output).left(mostQuoted).trimmed());
    if (!process.errors.isEmpty())
        parts.append("stderr:\n" + secrets.text(process.errors).right(mostQuoted).trimmed());
    return CommandResult::failed(parts.join('\n'));
}

} // namespace reins
