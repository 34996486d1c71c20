#include "config/RunArguments.h"

#include "config/AgentFile.h"
#include "config/EnvFile.h"
#include "config/PromptSettings.h"
#include "config/ServerChoice.h"
#include "config/Settings.h"
#include "config/StrategyGuide.h"
#include "core/Profile.h"
#include "core/Tr.h"

#include <QCommandLineParser>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QUrl>

namespace reins {

void addDataFolderArgument(QCommandLineParser &parser)
{
    parser.addOption({"data-dir", Tr::tr("The folder for the journal and settings."), "DIR"});
}

static QString strategyHelp()
{
    QStringList lines{Tr::tr("How the agent works. Default: autogpt.")};
    for (const StrategyGuide &guide : strategyGuides())
        lines.append(guide.name + ": " + guide.goodFor);
    return lines.join('\n');
}

void addRunArguments(QCommandLineParser &parser)
{
    parser.addOptions({
        {"task", Tr::tr("The goal, question or instruction."), "TEXT"},
        {{"C", "agent", "ai-settings"}, Tr::tr("An agent file (ai_settings.yaml)."), "FILE"},
        {{"P", "prompt-settings"}, Tr::tr("Auto-GPT's prompt_settings.yaml."), "FILE"},
        {"env-file", Tr::tr("Auto-GPT's .env, for its keys, models, token limit and temperature."), "FILE"},
        {"strategy", strategyHelp(), "NAME"},
        {"check", Tr::tr("A shell command that must exit with 0 before the run can finish."), "COMMAND"},
        {"rounds", Tr::tr("Pause after this many rounds (code) or episodes (meta). Default: 5."), "N"},
        {"constraint", Tr::tr("A rule that meta starts with. May repeat."), "TEXT"},
        {"tip", Tr::tr("Advice that meta starts with. May repeat."), "TEXT"},
        {"keep-failed-episodes", Tr::tr("Do not undo the file changes of a failed meta episode.")},
        {"commands", Tr::tr("A JSON file of custom commands."), "FILE"},
        {"mcp", Tr::tr("An mcpServers file. Its tools are named SERVER__TOOL."), "FILE"},
        {"base-url", Tr::tr("The model server; also OPENAI_BASE_URL. The key is OPENAI_API_KEY."), "URL"},
        {"profile", Tr::tr("The provider, such as openrouter, azure or ollama. Default: by the URL."),
         "NAME"},
        {"cheap-model", Tr::tr("A cheaper model on that server, for summaries and sub-agents."), "NAME"},
        {"model", Tr::tr("The model's name on that server."), "NAME"},
        {"api", Tr::tr("auto (the default), chat for Chat Completions, or responses."), "API"},
        {"local-model", Tr::tr("Run this GGUF model on this computer, in place of a server."), "FILE"},
        {"model-for", Tr::tr("Another model for calls of one purpose, such as review. May repeat."),
         "PURPOSE=MODEL"},
        {"temperature", Tr::tr("From 0 to 2. Default: the server's."), "T"},
        {"context-window", Tr::tr("The model's window in tokens."), "N"},
        {"history-cap", Tr::tr("The most tokens of history in a prompt."), "N"},
        {"embedding-model", Tr::tr("Recall by meaning too, with this model on the same server."), "NAME"},
        {"workspace", Tr::tr("The agent's folder. Default: a new one in ~/Reins."), "DIR"},
        {"approve", Tr::tr("What runs without asking: ask (nothing), reads, workspace or all."), "MODE"},
        {{"c", "continuous"}, Tr::tr("The same as --approve all.")},
        {"allow", Tr::tr("Run this command without asking. May repeat."), "COMMAND"},
        {"deny", Tr::tr("Do not offer this command. May repeat."), "COMMAND"},
        {"allow-host", Tr::tr("Read pages on this host without asking, even a local one. May repeat."),
         "HOST"},
        {"deny-host", Tr::tr("Never read pages on this host. May repeat."), "HOST"},
        {"search", Tr::tr("duckduckgo (the default), searxng, brave or serpapi."), "PROVIDER"},
        {"searxng", Tr::tr("Search with this SearXNG server, which may be local."), "URL"},
        {"render-pages", Tr::tr("Offer to render a page in Chromium when it needs its scripts.")},
        {"speak", Tr::tr("Read the agent's line for you aloud.")},
        {"hold-prompts", Tr::tr("Hold each of the agent's requests for editing.")},
        {"break",
         Tr::tr("Hold what meets all of: request (the default), reply or every; purpose=NAME, step=N, "
                "tokens=N, failure and, last, contains=TEXT. With commas between them. May repeat."),
         "SPEC"},
        {"no-breaks", Tr::tr("Remove the breakpoints that the run has.")},
        {"drop-edits", Tr::tr("Take back the edits that last for the rest of the run.")},
        {{"l", "max-steps", "continuous-limit"}, Tr::tr("Pause after this many steps. Default: 50."), "N"},
        {"budget", Tr::tr("Pause at this cost; 0 for no budget."), "USD"},
        {"price", Tr::tr("Dollars per million tokens, in and out."), "IN,OUT"},
        {"command-timeout", Tr::tr("How long code may run. Default: 120."), "SECONDS"},
        {"sandbox-network", Tr::tr("Let code reach the network, local addresses included.")},
        {"grant-dir", Tr::tr("Let code read and change this folder. May repeat."), "DIR"},
        {"grant-env", Tr::tr("Let code read this environment variable. May repeat."), "NAME"},
        {"no-sandbox", Tr::tr("Run code outside the sandbox, with all your rights.")},
        {"python", Tr::tr("The Python interpreter. Default: the system's python3."), "PROGRAM"},
    });
    addDataFolderArgument(parser);
}

/// Links stay as they are, since a virtual environment is known by the path of its interpreter. The shell
/// leaves the tilde of --workspace=~/notes alone.
static QString absoluteArgument(const QString &path)
{
    const bool inHome = path == "~" || path.startsWith("~/");
    return QDir::cleanPath(inHome ? QDir::homePath() + path.sliced(1)
                                  : QDir::current().absoluteFilePath(path));
}

QString dataFolderOf(const QCommandLineParser &parser)
{
    const QString folder = parser.value("data-dir");
    return folder.isEmpty() ? defaultDataFolder() : absoluteArgument(folder);
}

namespace {

/// Copies the options that were given into place, and keeps the first complaint.
class ArgumentReader
{
public:
    explicit ArgumentReader(const QCommandLineParser &parser)
        : m_parser(parser)
    {
    }

    [[nodiscard]] QString error() const { return m_error; }
    [[nodiscard]] bool has(const QString &name) const { return m_parser.isSet(name); }
    [[nodiscard]] QStringList values(const QString &name) const { return m_parser.values(name); }

    void refuse(const QString &message)
    {
        if (m_error.isEmpty())
            m_error = message;
    }

    void refuse(const QString &name, const QString &value, const QString &wanted)
    {
        refuse(Tr::tr("--%1 takes %2, not \"%3\".").arg(name, wanted, value));
    }

    bool text(const QString &name, QString &target)
    {
        if (!has(name))
            return false;
        target = m_parser.value(name);
        if (target.trimmed().isEmpty())
            refuse(name, target, Tr::tr("a value"));
        return true;
    }

    /// Adds those that are new.
    void texts(const QString &name, QStringList &target)
    {
        for (const QString &value : values(name)) {
            if (value.trimmed().isEmpty())
                refuse(name, value, Tr::tr("a value"));
            target.append(value.trimmed());
        }
        target.removeDuplicates();
    }

    bool url(const QString &name, QString &target, const QString &example)
    {
        if (!text(name, target))
            return false;
        target = target.trimmed();
        const QUrl url(target);
        if (url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https"))
            refuse(name, target, Tr::tr("a URL such as %1").arg(example));
        return true;
    }

    /// Each host with its port, if it has one. A site's URL and *.example.org will do for a host.
    QStringList hosts(const QString &name)
    {
        static const QRegularExpression wildcard(R"(^\*?\.)");
        QStringList hosts;
        for (const QString &value : values(name)) {
            QString host = value.trimmed().remove(wildcard);
            if (host.count(':') > 1 && !host.contains('[') && !host.contains('/'))
                host = '[' + host + ']';
            const QUrl url(host.contains("://") ? host : "//" + host);
            if (!url.isValid() || url.host().isEmpty() || url.path().size() > 1)
                refuse(name, value, Tr::tr("one host with no path, such as example.org or localhost:8080"));
            hosts.append(url.adjusted(QUrl::RemoveUserInfo).authority());
        }
        return hosts;
    }

    void count(const QString &name, int &target, int most)
    {
        QString value;
        if (!text(name, value))
            return;
        target = value.toInt();
        if (target < 1 || target > most)
            refuse(name, value, Tr::tr("a whole number from 1 to %1").arg(most));
    }

    static std::optional<double> amount(QString value, double most = 1e9)
    {
        bool isNumber = false;
        const double number = value.remove('$').toDouble(&isNumber);
        return isNumber && number >= 0 && number <= most ? std::optional(number) : std::nullopt;
    }

private:
    const QCommandLineParser &m_parser;
    QString m_error;
};

} // namespace

static void readStrategyArguments(ArgumentReader &reader, RunOptions &options)
{
    if (reader.text("strategy", options.strategy))
        options.strategy = options.strategy.toLower();
    reader.text("check", options.check);
    reader.count("rounds", options.rounds, 1'000'000);
    reader.texts("constraint", options.constraints);
    reader.texts("tip", options.tips);
    options.keepFailedEpisodes = options.keepFailedEpisodes || reader.has("keep-failed-episodes");
    if (QString path; reader.text("commands", path)) {
        options.commandsFile = absoluteArgument(path);
        if (!QFileInfo(options.commandsFile).isFile())
            reader.refuse("commands", path, Tr::tr("a file that exists"));
    }
    if (QString path; reader.text("mcp", path)) {
        options.mcpFile = absoluteArgument(path);
        if (!QFileInfo(options.mcpFile).isFile())
            reader.refuse("mcp", path, Tr::tr("a file that exists"));
    }
}

static void readPurposeModels(ArgumentReader &reader, QMap<QString, QString> &models)
{
    for (const QString &value : reader.values("model-for")) {
        const QString purpose = value.section('=', 0, 0).trimmed().toLower();
        const QString model = value.section('=', 1).trimmed();
        if (model.isEmpty())
            reader.refuse("model-for", value, Tr::tr("PURPOSE=MODEL, such as review=gpt-4o"));
        else if (!modelPurposes().contains(purpose))
            reader.refuse("model-for", purpose,
                          Tr::tr("a known purpose (%1)").arg(modelPurposes().join(", ")));
        models.insert(purpose, model);
    }
}

static Result<> readServerArguments(ArgumentReader &reader, RunOptions &options, bool isNewRun)
{
    if (const Result<> checked = checkHoldsNoSecret(reader.values("base-url").join(' ')); !checked)
        return failure(checked.error());
    if (QString url; reader.url("base-url", url, "http://localhost:8080/v1"))
        chooseServer(options, url, isNewRun);
    QString profile;
    return reader.text("profile", profile) ? chooseProfile(options, profile, reader.has("base-url"))
                                           : Result<>();
}

/// Naming a server or its model leaves a local model. A window that was set for the one is not the other's.
static void readLocalModelArguments(ArgumentReader &reader, RunOptions &options, bool isNewRun)
{
    const QString before = options.localModel;
    const bool namesServer = reader.has("base-url") || reader.has("profile");
    if (QString path; reader.text("local-model", path)) {
        options.localModel = absoluteArgument(path);
    } else if (!before.isEmpty() && (namesServer || reader.has("model"))) {
        options.localModel.clear();
        if (!isNewRun)
            options.model.clear();
        if (options.baseUrl.isEmpty() && !namesServer)
            reader.refuse(Tr::tr("This run has a local model. Name a server with --base-url too."));
    }
    if (options.localModel != before)
        options.contextWindow = 0;
    for (const QString &name :
         QStringList{"base-url", "profile", "model", "cheap-model", "model-for", "embedding-model"}) {
        if (!options.localModel.isEmpty() && reader.has(name))
            reader.refuse(Tr::tr("--%1 is for a server, and does not go with a --local-model.").arg(name));
    }
}

static void readModelArguments(ArgumentReader &reader, RunOptions &options, bool isNewRun)
{
    reader.text("cheap-model", options.cheapModel);
    if (QString value; reader.text("api", value)) {
        if (const std::optional<Api> api = enumNamed<Api>(value.trimmed().toLower()))
            options.api = *api;
        else
            reader.refuse("api", value, Tr::tr("auto, chat or responses"));
    }
    reader.text("embedding-model", options.embeddingModel);
    readPurposeModels(reader, options.purposeModels);
    reader.count("history-cap", options.historyCap, 100'000'000);
    const QString savedModel = options.model;
    if (reader.text("model", options.model) && isNewRun && options.model != savedModel) {
        // These were saved for another model.
        options.price.reset();
        options.contextWindow = 0;
    }
    reader.count("context-window", options.contextWindow, 100'000'000);
    if (QString value; reader.text("temperature", value)) {
        options.temperature = ArgumentReader::amount(value, 2);
        if (!options.temperature)
            reader.refuse("temperature", value, Tr::tr("a number from 0 to 2"));
    }
}

static void readBreakArguments(ArgumentReader &reader, RunOptions &options)
{
    if (reader.has("no-breaks"))
        options.breakpoints.clear();
    if (reader.has("drop-edits"))
        options.lastingEdits.clear();
    for (const QString &value : reader.values("break")) {
        const Result<Breakpoint> breakpoint = Breakpoint::parse(value);
        if (!breakpoint)
            reader.refuse("--break: " + breakpoint.error());
        else if (!breakpoint->purpose.isEmpty() && !modelPurposes().contains(breakpoint->purpose))
            reader.refuse("break", breakpoint->purpose,
                          Tr::tr("a known purpose (%1)").arg(modelPurposes().join(", ")));
        else if (!options.breakpoints.contains(*breakpoint))
            options.breakpoints.append(*breakpoint);
    }
}

static void readLimitArguments(ArgumentReader &reader, RunOptions &options)
{
    reader.count("max-steps", options.maxSteps, 1'000'000'000);
    if (QString value; reader.text("budget", value)) {
        if (const std::optional<double> budget = ArgumentReader::amount(value))
            options.budget = *budget;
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
    web.renderPages = web.renderPages || reader.has("render-pages");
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
    reader.count("command-timeout", sandbox.timeoutSeconds, 1'000'000);
    sandbox.network = sandbox.network || reader.has("sandbox-network");
    sandbox.enabled = sandbox.enabled && !reader.has("no-sandbox");
    for (const QString &folder : reader.values("grant-dir")) {
        sandbox.folders.append(absoluteArgument(folder));
        if (folder.isEmpty() || !QFileInfo(sandbox.folders.last()).isDir())
            reader.refuse("grant-dir", folder, Tr::tr("a folder that exists"));
    }
    for (const QString &name : reader.values("grant-env")) {
        sandbox.variables.append(name);
        // What follows an equals sign may be a secret.
        if (!name.contains(variableName))
            reader.refuse("grant-env", name.contains('=') ? name.section('=', 0, 0) + "=…" : name,
                          Tr::tr("the name of a variable"));
    }
    sandbox.folders.removeDuplicates();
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
    options.holdPrompts = options.holdPrompts || reader.has("hold-prompts");
    options.speak = options.speak || reader.has("speak");
    readLocalModelArguments(reader, options, isNewRun);
    if (const Result<> chosen = readServerArguments(reader, options, isNewRun); !chosen)
        return failure(chosen.error());
    readModelArguments(reader, options, isNewRun);
    readWebArguments(reader, options.web);
    readBreakArguments(reader, options);
    readLimitArguments(reader, options);
    readApprovalArguments(reader, options.approval);
    readSandboxArguments(reader, options.sandbox);
    if (!reader.error().isEmpty())
        return failure(reader.error());
    return options;
}

} // namespace reins
