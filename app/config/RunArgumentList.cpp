#include "config/RunArguments.h"
#include "config/StrategyGuide.h"
#include "core/Tr.h"

#include <QCommandLineParser>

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
        {"no-project-instructions", Tr::tr("Do not give the agent the project's AGENTS.md.")},
        {"list-all-commands", Tr::tr("Tell the model of every command, even in a small window.")},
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
        {{"l", "max-steps", "continuous-limit"},
         Tr::tr("Pause after this many steps in all. Default: 50 since your last message."),
         "N"},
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

} // namespace reins
