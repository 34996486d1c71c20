#include "options/OptionTable.h"

#include "util/JsonFields.h"
#include "util/Tr.h"

namespace reins {

template <auto... Path>
static OptionField field(const QString &key)
{
    return {key, [](const RunOptions &options) { return toJsonValue((options.*....*Path)); },
            [](RunOptions &options, const QJsonValue &value) { readJsonValue(value, (options.*....*Path)); }};
}

/// They are stored as people write them.
static OptionField breakpointsField()
{
    const auto get = [](const RunOptions &options) {
        QStringList texts;
        std::ranges::transform(options.breakpoints, std::back_inserter(texts), &Breakpoint::toText);
        return toJsonValue(texts);
    };
    const auto set = [](RunOptions &options, const QJsonValue &value) {
        options.breakpoints.clear();
        for (const QJsonValue text : value.toArray()) {
            if (const Result<Breakpoint> breakpoint = Breakpoint::parse(text.toString()))
                options.breakpoints.append(*breakpoint);
        }
    };
    return {"breakpoints", get, set};
}

const QList<Option> &optionTable()
{
    static const QList<Option> table{
        {.field = field<&RunOptions::task>("task"),
         .flags = {"task"},
         .valueName = "TEXT",
         .help = Tr::tr("The goal, question or instruction."),
         .travels = Travel::Export,
         .hasOwnReader = true},
        {.field = field<&RunOptions::agent>("agent"),
         .flags = {"C", "agent", "ai-settings"},
         .valueName = "FILE",
         .help = Tr::tr("An agent file (ai_settings.yaml)."),
         .travels = Travel::Export,
         .hasOwnReader = true},
        {.field = field<&RunOptions::templates>("templates"),
         .flags = {"P", "prompt-settings"},
         .valueName = "FILE",
         .help = Tr::tr("Auto-GPT's prompt_settings.yaml."),
         .travels = Travel::Export,
         .hasOwnReader = true},
        {.flags = {"attach"},
         .valueName = "FILE",
         .help = Tr::tr("Show the model this picture, or put any other file into the workspace. May repeat."),
         .hasOwnReader = true},
        {.flags = {"env-file"},
         .valueName = "FILE",
         .help = Tr::tr("Auto-GPT's .env, for its keys, models, token limit and temperature."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::strategy>("strategy"),
         .flags = {"strategy"},
         .valueName = "NAME",
         .help = Tr::tr("How the agent works. Default: autogpt."),
         .travels = Travel::Export,
         .hasOwnReader = true},
        {.field = field<&RunOptions::check>("check"),
         .flags = {"check"},
         .valueName = "COMMAND",
         .help = Tr::tr("A shell command that must exit with 0 before the run can finish.")},
        {.field = field<&RunOptions::attempts>("attempts"),
         .flags = {"attempts"},
         .valueName = "N",
         .help = Tr::tr("With --check: try up to N times in forks, and apply the first that passes."),
         .storedOnlyIfSet = true,
         .least = 1,
         .most = 100},
        {.field = field<&RunOptions::rounds>("rounds"),
         .flags = {"rounds"},
         .valueName = "N",
         .help = Tr::tr("Pause after this many rounds (code) or episodes (meta). Default: 5."),
         .travels = Travel::Export,
         .least = 1,
         .most = 1'000'000},
        {.field = field<&RunOptions::constraints>("constraints"),
         .flags = {"constraint"},
         .valueName = "TEXT",
         .help = Tr::tr("A rule that meta starts with. May repeat."),
         .travels = Travel::Export},
        {.field = field<&RunOptions::tips>("tips"),
         .flags = {"tip"},
         .valueName = "TEXT",
         .help = Tr::tr("Advice that meta starts with. May repeat."),
         .travels = Travel::Export},
        {.field = field<&RunOptions::keepFailedEpisodes>("keep_failed_episodes"),
         .flags = {"keep-failed-episodes"},
         .help = Tr::tr("Do not undo the file changes of a failed meta episode."),
         .travels = Travel::Export},
        {.field = field<&RunOptions::projectInstructions>("project_instructions"),
         .flags = {"no-project-instructions"},
         .help = Tr::tr("Do not give the agent the project's AGENTS.md."),
         .travels = Travel::Settings,
         .storedOnlyIfSet = true},
        {.field = field<&RunOptions::listAllCommands>("list_all_commands"),
         .flags = {"list-all-commands"},
         .help = Tr::tr("List every command, even in a small context window."),
         .travels = Travel::Export | Travel::Settings,
         .storedOnlyIfSet = true},
        {.field = field<&RunOptions::commandsFile>("commands_file"),
         .flags = {"commands"},
         .valueName = "FILE",
         .help = Tr::tr("A JSON file of custom commands."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::mcpFile>("mcp_file"),
         .flags = {"mcp"},
         .valueName = "FILE",
         .help = Tr::tr("An mcpServers file. Its tools are named SERVER__TOOL."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::baseUrl>("base_url"),
         .flags = {"base-url"},
         .valueName = "URL",
         .help = Tr::tr("The model server; also OPENAI_BASE_URL. The key is OPENAI_API_KEY."),
         .travels = Travel::Settings,
         .hasOwnReader = true},
        {.field = field<&RunOptions::profile>("profile"),
         .flags = {"profile"},
         .valueName = "NAME",
         .help = Tr::tr("The provider, such as openrouter, azure or ollama. Default: by the URL."),
         .travels = Travel::Settings,
         .hasOwnReader = true},
        {.field = field<&RunOptions::cheapModel>("cheap_model"),
         .flags = {"cheap-model"},
         .valueName = "NAME",
         .help = Tr::tr("A cheaper model on that server, for summaries and sub-agents."),
         .travels = Travel::Settings},
        {.field = field<&RunOptions::model>("model"),
         .flags = {"model"},
         .valueName = "NAME",
         .help = Tr::tr("The model's name on that server."),
         .travels = Travel::Export | Travel::Settings,
         .hasOwnReader = true},
        {.field = field<&RunOptions::api>("api"),
         .flags = {"api"},
         .valueName = "API",
         .help = Tr::tr("The server's API: %1. Default: auto.").arg(allNamesOf<Api>().join(", ")),
         .hasOwnReader = true},
        {.field = field<&RunOptions::localModel>("local_model"),
         .flags = {"local-model"},
         .valueName = "FILE",
         .help = Tr::tr("Run this GGUF model on this computer, in place of a server."),
         .travels = Travel::Settings,
         .hasOwnReader = true},
        {.field = field<&RunOptions::purposeModels>("purpose_models"),
         .flags = {"model-for"},
         .valueName = "PURPOSE=MODEL",
         .help = Tr::tr("Another model for calls of one purpose, such as review. May repeat."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::temperature>("temperature"),
         .flags = {"temperature"},
         .valueName = "T",
         .help = Tr::tr("From 0 to 2. Default: the server's."),
         .travels = Travel::Export,
         .hasOwnReader = true},
        {.field = field<&RunOptions::effort>("effort"),
         .flags = {"effort"},
         .valueName = "LEVEL",
         .help = Tr::tr("How much the model reasons: none, low, medium or high. Default: the server's."),
         .travels = Travel::Export | Travel::Settings,
         .storedOnlyIfSet = true,
         .hasOwnReader = true},
        {.field = field<&RunOptions::contextWindow>("context_window"),
         .flags = {"context-window"},
         .valueName = "N",
         .help = Tr::tr("The model's window in tokens."),
         .travels = Travel::Export | Travel::Settings,
         .most = 100'000'000},
        {.field = field<&RunOptions::historyCap>("history_cap"),
         .flags = {"history-cap"},
         .valueName = "N",
         .help = Tr::tr("The most tokens of history in a prompt."),
         .travels = Travel::Export | Travel::Settings | Travel::NextRun,
         .most = 100'000'000},
        {.field = field<&RunOptions::embeddingModel>("embedding_model"),
         .flags = {"embedding-model"},
         .valueName = "NAME",
         .help = Tr::tr("Recall by meaning too, with this model on the same server."),
         .travels = Travel::Settings},
        {.field = field<&RunOptions::workspace>("workspace"),
         .flags = {"workspace"},
         .valueName = "DIR",
         .help = Tr::tr("The agent's folder. Default: a new one in ~/Reins."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::approval, &ApprovalRules::mode>("approve"),
         .flags = {"approve"},
         .valueName = "MODE",
         .help = Tr::tr("What runs without asking: ask (nothing), reads, workspace or all."),
         .hasOwnReader = true},
        {.flags = {"c", "continuous"}, .help = Tr::tr("The same as --approve all."), .hasOwnReader = true},
        {.field = field<&RunOptions::approval, &ApprovalRules::allow>("allow"),
         .flags = {"allow"},
         .valueName = "COMMAND",
         .help = Tr::tr("Run this command without asking. May repeat."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::approval, &ApprovalRules::deny>("deny"),
         .flags = {"deny"},
         .valueName = "COMMAND",
         .help = Tr::tr("Do not offer this command. May repeat."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::approval, &ApprovalRules::allowHosts>("allow_hosts"),
         .flags = {"allow-host"},
         .valueName = "HOST",
         .help = Tr::tr("Read pages on this host without asking, even a local one. May repeat."),
         .travels = Travel::Settings | Travel::NextRun,
         .hasOwnReader = true},
        {.field = field<&RunOptions::approval, &ApprovalRules::denyHosts>("deny_hosts"),
         .flags = {"deny-host"},
         .valueName = "HOST",
         .help = Tr::tr("Never read pages on this host. May repeat."),
         .travels = Travel::Settings | Travel::NextRun,
         .hasOwnReader = true},
        {.field = field<&RunOptions::web, &WebOptions::search>("search"),
         .flags = {"search"},
         .valueName = "PROVIDER",
         .help = Tr::tr("duckduckgo (the default), searxng, brave or serpapi."),
         .travels = Travel::Settings | Travel::NextRun,
         .hasOwnReader = true},
        {.field = field<&RunOptions::web, &WebOptions::searxngUrl>("searxng_url"),
         .flags = {"searxng"},
         .valueName = "URL",
         .help = Tr::tr("Search with this SearXNG server, which may be local."),
         .travels = Travel::Settings | Travel::NextRun,
         .hasOwnReader = true},
        {.field = field<&RunOptions::web, &WebOptions::contact>("contact"),
         .flags = {"contact"},
         .valueName = "ADDRESS",
         .help = Tr::tr("Your e-mail or web address, for Wikipedia, which allows more searches with one."),
         .travels = Travel::Settings | Travel::NextRun,
         .storedOnlyIfSet = true},
        {.field = field<&RunOptions::web, &WebOptions::renderPages>("render_pages"),
         .flags = {"render-pages"},
         .help = Tr::tr("Offer to render a page in Chromium when it needs its scripts."),
         .travels = Travel::Settings | Travel::NextRun},
        {.field = field<&RunOptions::speak>("speak"),
         .flags = {"speak"},
         .help = Tr::tr("Read the agent's line for you aloud."),
         .travels = Travel::Settings | Travel::NextRun},
        {.field = field<&RunOptions::holdPrompts>("hold_prompts"),
         .flags = {"hold-prompts"},
         .help = Tr::tr("Hold each of the agent's requests for editing.")},
        {.field = breakpointsField(),
         .flags = {"break"},
         .valueName = "SPEC",
         .help = Tr::tr("Set a breakpoint from conditions with commas between them: request (the default), "
                        "reply or every; purpose=NAME, step=N, "
                        "tokens=N, failure, calls and, last, contains=TEXT. May repeat."),
         .hasOwnReader = true},
        {.flags = {"no-breaks"},
         .help = Tr::tr("Remove the breakpoints that the run has."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::lastingEdits>("lasting_edits"),
         .flags = {"drop-edits"},
         .help = Tr::tr("Take back the edits that last for the rest of the run."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::maxSteps>("max_steps"),
         .flags = {"l", "max-steps", "continuous-limit"},
         .valueName = "N",
         .help = Tr::tr("Pause after this many steps in all. Default: 50 since your last message."),
         .travels = Travel::Settings,
         .least = 1,
         .most = 1'000'000'000},
        {.field = field<&RunOptions::budget>("budget"),
         .flags = {"budget"},
         .valueName = "USD",
         .help = Tr::tr("Pause at this cost; 0 for no budget. Default: 5, if the model has a price."),
         .travels = Travel::Settings,
         .hasOwnReader = true},
        {.field = field<&RunOptions::price>("price"),
         .flags = {"price"},
         .valueName = "IN,OUT",
         .help = Tr::tr("Dollars per million tokens, in and out."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::timeoutSeconds>("sandbox.timeout_seconds"),
         .flags = {"command-timeout"},
         .valueName = "SECONDS",
         .help = Tr::tr("How long code may run. Default: 120."),
         .most = 1'000'000},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::memoryLimitMiB>("sandbox.memory_limit"),
         .flags = {"memory-limit"},
         .valueName = "MIB",
         .help = Tr::tr("The memory for all of the run's code. Default: half of the computer's."),
         .storedOnlyIfSet = true,
         .least = 1,
         .most = 100'000'000},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::processLimit>("sandbox.process_limit"),
         .flags = {"process-limit"},
         .valueName = "N",
         .help = Tr::tr("How many processes the run's code may have at once. Default: 256."),
         .storedOnlyIfSet = true,
         .least = 1,
         .most = 100'000},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::diskReserveMiB>("sandbox.disk_reserve"),
         .flags = {"disk-reserve"},
         .valueName = "MIB",
         .help = Tr::tr("Stop code that leaves less than this of a disk free. Default: 1024."),
         .storedOnlyIfSet = true,
         .least = 1,
         .most = 1'000'000'000},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::network>("sandbox.network"),
         .flags = {"sandbox-network"},
         .help = Tr::tr("Let code reach the network, local addresses included.")},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::hosts>("sandbox.hosts"),
         .flags = {"sandbox-host"},
         .valueName = "HOST[:PORT]",
         .help = Tr::tr("Let code reach this host. May repeat."),
         .storedOnlyIfSet = true,
         .hasOwnReader = true},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::readOnlyFolders>("sandbox.read_only_folders"),
         .flags = {"read-dir"},
         .valueName = "DIR",
         .help = Tr::tr("Let code read this folder, and run the programs in it. May repeat."),
         .storedOnlyIfSet = true,
         .hasOwnReader = true},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::folders>("sandbox.folders"),
         .flags = {"grant-dir"},
         .valueName = "DIR",
         .help = Tr::tr("Let code read and change this folder. May repeat."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::variables>("sandbox.variables"),
         .flags = {"grant-env"},
         .valueName = "NAME",
         .help = Tr::tr("Let code read this environment variable. May repeat."),
         .hasOwnReader = true},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::enabled>("sandbox.enabled"),
         .flags = {"no-sandbox"},
         .help = Tr::tr("Run code outside the sandbox, with all your rights.")},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::python>("sandbox.python"),
         .flags = {"python"},
         .valueName = "PROGRAM",
         .help = Tr::tr("The Python interpreter. Default: the project's .venv, or the system's python3."),
         .travels = Travel::Settings | Travel::NextRun,
         .hasOwnReader = true},
        {.field = field<&RunOptions::revealed>("revealed"),
         .flags = {"reveal"},
         .valueName = "PATH",
         .help = Tr::tr("Let the model see the secrets in this file of the workspace. May repeat."),
         .storedOnlyIfSet = true},
        {.field = field<&RunOptions::program, &Program::command>("program"),
         .travels = Travel::Export,
         .storedOnlyIfSet = true},
        {.field = field<&RunOptions::program, &Program::folder>("program_folder"), .storedOnlyIfSet = true},
        {.field = field<&RunOptions::program, &Program::isTrusted>("program_trusted"),
         .storedOnlyIfSet = true},
        {.field = field<&RunOptions::program, &Program::usesRunsModel>("program_uses_model"),
         .storedOnlyIfSet = true},
        {.field = field<&RunOptions::lineage, &Lineage::ancestors>("ancestors"), .storedOnlyIfSet = true},
        {.field = field<&RunOptions::lineage, &Lineage::borrowed>("borrowed"), .storedOnlyIfSet = true},
        {.field = field<&RunOptions::sandbox, &SandboxPolicy::memoryMiB>("sandbox.memory_mib")},
        {.field = field<&RunOptions::unlimitedBudget>("unlimited_budget"),
         .travels = Travel::Settings,
         .storedOnlyIfSet = true},
        {.field = field<&RunOptions::approval, &ApprovalRules::allowExactly>("allow_exactly"),
         .storedOnlyIfSet = true},
        {.field = field<&RunOptions::keyServer>("key_server")},
        {.field = field<&RunOptions::startsMcpServers>("starts_mcp_servers"), .storedOnlyIfSet = true},
        {.field = field<&RunOptions::isolated>("isolated"), .storedOnlyIfSet = true},
        {.field = field<&RunOptions::messagesRenewSteps>("messages_renew_steps"),
         .travels = Travel::Settings},
    };
    return table;
}

void Option::set(RunOptions &options, const QJsonValue &value) const
{
    if (!value.isDouble() || value.toDouble() >= least)
        field.set(options, value);
}

QList<Option> optionsThatTravel(Travel where)
{
    QList<Option> options = optionTable();
    options.removeIf([where](const Option &option) { return !option.travels.testFlag(where); });
    return options;
}

QJsonObject portableOptions(const QJsonObject &options)
{
    QJsonObject kept;
    for (const Option &option : optionsThatTravel(Travel::Export))
        kept.insert(option.field.key, options[option.field.key]);
    return kept;
}

QJsonObject RunOptions::toJson() const
{
    QJsonObject json;
    for (const Option &option : optionTable()) {
        const QStringList path = option.field.key.split(u'.', Qt::SkipEmptyParts);
        if (option.storedOnlyIfSet && option.get(*this) == option.get(RunOptions()))
            continue;
        if (path.size() == 1) {
            json.insert(path.first(), option.get(*this));
        } else if (path.size() == 2) {
            QJsonObject inner = json.value(path.first()).toObject();
            inner.insert(path.last(), option.get(*this));
            json.insert(path.first(), inner);
        }
    }
    if (messagesRenewSteps == (maxSteps == usualMaxSteps))
        json.remove("messages_renew_steps");
    return json;
}

RunOptions RunOptions::fromJson(const QJsonObject &json)
{
    RunOptions options;
    for (const Option &option : optionTable()) {
        const QStringList path = option.field.key.split(u'.', Qt::SkipEmptyParts);
        if (!path.isEmpty())
            option.set(options, path.size() == 1 ? json[path.first()] : json[path.first()][path.last()]);
    }
    // Where it is not said, any limit but the usual one is the user's own.
    if (!json.contains("messages_renew_steps"))
        options.messagesRenewSteps = options.maxSteps == usualMaxSteps;
    return options;
}

} // namespace reins
