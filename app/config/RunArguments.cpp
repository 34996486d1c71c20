#include "config/RunArguments.h"

#include "config/AgentFile.h"
#include "config/ArgumentReader.h"
#include "config/EnvFile.h"
#include "config/ModelArguments.h"
#include "config/PromptSettings.h"
#include "config/Settings.h"
#include "options/OptionTable.h"
#include "sandbox/HostRule.h"
#include "util/Json.h"
#include "util/Tr.h"
#include "web/Pictures.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

namespace reins {

QString dataFolderOf(const QCommandLineParser &parser)
{
    const QString folder = parser.value("data-dir");
    return folder.isEmpty() ? defaultDataFolder() : absoluteArgument(folder);
}

static void readPlainArgument(ArgumentReader &reader, const Option &option, RunOptions &options)
{
    const QString &flag =
        *std::ranges::find_if(option.flags, [](const QString &name) { return name.size() > 1; });
    if (!reader.has(flag))
        return;
    const QJsonValue present = option.get(options);
    if (present.isBool()) {
        option.set(options, !option.get(RunOptions()).toBool());
    } else if (int number = present.toInt(); present.isDouble()) {
        reader.count(flag, number, option.most);
        option.set(options, number);
    } else if (QStringList texts = toStringList(present); present.isArray()) {
        reader.texts(flag, texts);
        option.set(options, QJsonArray::fromStringList(texts));
    } else if (QString text; reader.text(flag, text)) {
        option.set(options, text);
    }
}

static void readStrategyArguments(ArgumentReader &reader, RunOptions &options)
{
    if (reader.text("strategy", options.strategy))
        options.strategy = options.strategy.toLower();
    reader.existingFile("commands", options.commandsFile);
    reader.existingFile("mcp", options.mcpFile);
}

static void readBreakArguments(ArgumentReader &reader, RunOptions &options)
{
    if (reader.has("no-breaks"))
        options.breakpoints.clear();
    if (reader.has("drop-edits"))
        options.lastingEdits.clear();
    for (const QString &value : reader.values("break")) {
        const Result<Breakpoint> breakpoint = Breakpoint::parse(value);
        if (!breakpoint) {
            reader.refuse("--break: " + breakpoint.error());
            continue;
        }
        if (!breakpoint->purpose.isEmpty())
            reader.checkPurpose("break", breakpoint->purpose);
        if (!options.breakpoints.contains(*breakpoint))
            options.breakpoints.append(*breakpoint);
    }
}

static void readLimitArguments(ArgumentReader &reader, RunOptions &options)
{

    options.messagesRenewSteps = options.messagesRenewSteps && !reader.has("max-steps");
    if (QString value; reader.text("budget", value)) {
        if (const std::optional<double> budget = ArgumentReader::amount(value))
            options.setBudget(*budget);
        else
            reader.refuse("budget", value, Tr::tr("dollars, such as 2.50"));
    }
    if (QString value; reader.text("price", value)) {
        const std::optional<double> input = ArgumentReader::amount(value.section(',', 0, 0));
        const std::optional<double> output = ArgumentReader::amount(value.section(',', 1));
        if (input && output)
            options.price = Price{*input, *input, *output};
        else
            reader.refuse("price", value, Tr::tr("dollars per million tokens in and out, such as 0.15,0.60"));
    }
}

static void readWebArguments(ArgumentReader &reader, WebOptions &web)
{

    if (reader.url("searxng", web.searxngUrl, "http://localhost:8888"))
        web.search = SearchProvider::SearXng;
    if (QString value; reader.text("search", value)) {
        const std::optional<SearchProvider> provider = enumNamed<SearchProvider>(value.toLower());
        if (!provider)
            reader.refuse("search", value, Tr::tr("duckduckgo, searxng, brave or serpapi"));
        else if (reader.has("searxng") && provider != SearchProvider::SearXng)
            reader.refuse("search", value, Tr::tr("only \"searxng\" together with --searxng"));
        else if (provider == SearchProvider::SearXng && web.searxngUrl.isEmpty())
            reader.refuse("search", value, Tr::tr("another provider unless --searxng URL names a server"));
        else
            web.search = *provider;
    }
}

/// What is allowed now is no longer denied by an earlier rule.
static void addRules(QStringList &allow, QStringList &deny, const QStringList &allowed,
                     const QStringList &denied)
{
    for (const QString &name : allowed)
        deny.removeAll(name);
    allow += allowed;
    deny += denied;
    allow.removeDuplicates();
    deny.removeDuplicates();
}

static void readApprovalArguments(ArgumentReader &reader, ApprovalRules &rules)
{
    if (reader.has("continuous"))
        rules.mode = ApprovalMode::All;
    if (QString value; reader.text("approve", value)) {
        const std::optional<ApprovalMode> mode = enumNamed<ApprovalMode>(value.toLower());
        if (!mode)
            reader.refuse("approve", value, Tr::tr("ask, reads, workspace or all"));
        else if (reader.has("continuous") && mode != ApprovalMode::All)
            reader.refuse("approve", value, Tr::tr("only \"all\" together with --continuous"));
        else
            rules.mode = *mode;
    }
    addRules(rules.allow, rules.deny, reader.values("allow"), reader.values("deny"));
    addRules(rules.allowHosts, rules.denyHosts, reader.hosts("allow-host"), reader.hosts("deny-host"));
}

static void readSandboxArguments(ArgumentReader &reader, SandboxPolicy &sandbox)
{
    static const QRegularExpression variableName("^[A-Za-z_][A-Za-z0-9_]*$");
    for (const auto &[flag, folders] :
         {std::pair("grant-dir", &sandbox.folders), std::pair("read-dir", &sandbox.readOnlyFolders)}) {
        for (const QString &folder : reader.values(QString::fromLatin1(flag))) {
            folders->append(absoluteArgument(folder));
            if (folder.isEmpty() || !QFileInfo(folders->last()).isDir())
                reader.refuse(QString::fromLatin1(flag), folder, Tr::tr("a folder that exists"));
        }
        folders->removeDuplicates();
    }
    for (const QString &host : reader.values("sandbox-host")) {
        if (const Result<HostRule> rule = HostRule::parse(host))
            sandbox.hosts.append(rule->toText());
        else
            reader.refuse("--sandbox-host: " + rule.error());
    }
    for (const QString &name : reader.values("grant-env")) {
        sandbox.variables.append(name);
        // What follows an equals sign may be a secret.
        if (!name.contains(variableName))
            reader.refuse("grant-env", name.contains('=') ? name.section('=', 0, 0) + "=…" : name,
                          Tr::tr("the name of a variable"));
    }
    sandbox.hosts.removeDuplicates();
    sandbox.variables.removeDuplicates();
    if (QString value; reader.text("python", value)) {
        sandbox.python =
            QStandardPaths::findExecutable(value.contains('/') ? absoluteArgument(value) : value);
        if (sandbox.python.isEmpty())
            reader.refuse("python", value, Tr::tr("a program that exists"));
    }
}

Result<> exportEnvFile(const QCommandLineParser &parser)
{
    if (!parser.optionNames().contains("env-file"))
        return {};
    const Result<EnvFile> file = EnvFile::load(absoluteArgument(parser.value("env-file")));
    if (!file)
        return failure(file.error());
    file->exportKeys();
    return {};
}

/// Auto-GPT's three files.
static Result<> readFileArguments(ArgumentReader &reader, RunOptions &options)
{
    if (QString path; reader.text("env-file", path) && !path.isEmpty()) {
        const Result<EnvFile> file = EnvFile::load(absoluteArgument(path));
        if (!file)
            return failure(file.error());
        file->applyTo(options);
    }
    if (QString path; reader.text("prompt-settings", path) && !path.isEmpty()) {
        const Result<QMap<QString, QString>> templates = loadPromptSettings(absoluteArgument(path));
        if (!templates)
            return failure(templates.error());
        options.templates.insert(*templates);
    }
    if (QString path; reader.text("agent", path) && !path.isEmpty()) {
        const Result<AgentFile> file = AgentFile::load(absoluteArgument(path));
        if (!file)
            return failure(file.error());
        options.agent = file->agent;
        if (file->statesBudget)
            options.budget = file->budget;
    }
    return {};
}

Result<RunOptions> applyRunArguments(const QCommandLineParser &parser, RunOptions options)
{
    const bool isNewRun = options.task.isEmpty() && options.agent.goals.isEmpty();
    ArgumentReader reader(parser);
    if (const Result<> read = readFileArguments(reader, options); !read)
        return failure(read.error());
    // An agent that has goals is never drafted again, so the task would go unread.
    if (reader.text("task", options.task) && !options.agent.goals.isEmpty())
        options.agent.goals = {options.task};
    readStrategyArguments(reader, options);
    if (reader.text("workspace", options.workspace))
        options.workspace = absoluteArgument(options.workspace);

    if (const Result<> chosen = readModelArguments(reader, options, isNewRun); !chosen)
        return failure(chosen.error());
    // Choosing a server or a model takes back some of these, so they come after it.
    for (const Option &option : optionTable()) {
        if (!option.flags.isEmpty() && !option.hasOwnReader)
            readPlainArgument(reader, option, options);
    }
    readWebArguments(reader, options.web);
    readBreakArguments(reader, options);
    readLimitArguments(reader, options);
    readApprovalArguments(reader, options.approval);
    readSandboxArguments(reader, options.sandbox);
    if (!reader.error().isEmpty())
        return failure(reader.error());
    for (const QString &path : reader.values("attach")) {
        const Result<Attachment> attachment = attachmentOf(absoluteArgument(path), {});
        if (!attachment)
            return failure("--attach: " + attachment.error());
        options.attachments.append(*attachment);
    }
    return options;
}

} // namespace reins
