#pragma once

#include "chat/Model.h"
#include "chat/Picture.h"
#include "options/Breakpoint.h"
#include "prompts/LastingEdit.h"

#include <QMap>

namespace reins {

struct AgentProfile
{
    QString name;
    QString role;
    QStringList goals;
    /// Rules that the user sets for the work.
    QStringList constraints;

    bool operator==(const AgentProfile &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    static AgentProfile fromJson(const QJsonObject &json);
};

/// Each mode lets one more class of commands through without asking.
enum class ApprovalMode : quint8 { Ask, Reads, Workspace, All };
constexpr auto namesOf(ApprovalMode /*unused*/)
{
    return std::array{"ask", "reads", "workspace", "all"};
}

struct ApprovalRules
{
    ApprovalMode mode = ApprovalMode::Ask;
    /// Command names. A denied command is not offered, even if it is allowed too.
    QStringList allow;
    QStringList deny;
    /// Web commands run on an allowed host without asking, even at a local address. Deny wins here too.
    QStringList allowHosts;
    QStringList denyHosts;
    /// Single commands that need more access, each by its access and its whole text.
    QStringList allowExactly;

    /// In any letter case. SERVER__* names every tool of an MCP server.
    [[nodiscard]] bool allowsCommand(const QString &name) const;
    [[nodiscard]] bool deniesCommand(const QString &name) const;
    /// A rule covers its host and that host's subdomains, on any port unless it names one.
    [[nodiscard]] bool allows(const QUrl &url) const;
    [[nodiscard]] bool denies(const QUrl &url) const;

    bool operator==(const ApprovalRules &) const = default;
};

/// What code may reach, beyond the workspace and the system's read-only folders.
struct SandboxPolicy
{
    bool enabled = true;
    bool network = false;
    QStringList folders;
    /// Names of environment variables. Their values are read when code runs, and never stored.
    QStringList variables;
    int timeoutSeconds = 120;
    /// For pip, and for each folder that a sandbox keeps in memory.
    int memoryMiB = 4096;
    /// The interpreter; empty for the project's virtual environment, or else the system's python3.
    QString python;
    /// As HostRule reads them.
    QStringList hosts;
    QStringList readOnlyFolders;
    /// These are for all of a run's code together; 0 for the usual figure.
    int memoryLimitMiB = 0;
    int processLimit = 0;
    int diskReserveMiB = 1024;

    /// With no access that the other lacks.
    [[nodiscard]] SandboxPolicy narrowedTo(const SandboxPolicy &other) const;
    /// What code may reach, such as "sandbox with no network".
    [[nodiscard]] QString summary() const;

    bool operator==(const SandboxPolicy &) const = default;
};

/// Where a fork comes from. The engine fills it in.
struct Lineage
{
    /// The workspaces of its parent, of that one's parent, and so on.
    QStringList ancestors;
    /// Rebuildable folders, such as `node_modules`, that it uses without having a copy of them.
    QStringList borrowed;

    bool operator==(const Lineage &) const = default;
};

/// Another agent, whose model calls Reins passes on and records.
struct Program
{
    QStringList command;
    /// Where its first word was found on the PATH, if it was.
    QString folder;
    /// It is the user's own, or they have seen it and agreed to run it.
    bool isTrusted = false;
    /// Its calls go to the run's model, whichever they name.
    bool usesRunsModel = false;

    /// As a shell would take it.
    [[nodiscard]] QString commandLine() const;

    bool operator==(const Program &) const = default;
};

/// What stands in the place of a strategy's name in the run of a Program.
inline constexpr QLatin1StringView recordedProgram("recorded");

enum class SearchProvider : quint8 { DuckDuckGo, SearXng, Brave, SerpApi };
constexpr auto namesOf(SearchProvider /*unused*/)
{
    return std::array{"duckduckgo", "searxng", "brave", "serpapi"};
}

struct WebOptions
{
    SearchProvider search = SearchProvider::DuckDuckGo;
    QString searxngUrl;
    /// Offer to render a page in Chromium when it is empty without its scripts.
    bool renderPages = false;
    /// An e-mail or web address by which Wikipedia can reach the user. It allows few searches without one.
    QString contact;

    bool operator==(const WebOptions &) const = default;
};

/// Something that the user hands to the agent: a picture for the model, or else a file for the workspace.
struct Attachment
{
    /// Empty for a picture that was pasted.
    QString path;
    std::optional<Picture> picture;

    bool operator==(const Attachment &) const = default;
};

/// Which of a run's models makes a call, unless its purpose has one of its own.
enum class ModelTier : quint8 { Main, Cheap };

inline constexpr int usualMaxSteps = 50;
/// Dollars, for the calls whose price is known.
inline constexpr double usualBudget = 5;

/// Everything that a run is started with, keys aside. Each member has a row in options/OptionTable.
struct RunOptions
{
    QString strategy = "autogpt";
    /// The goal, question or instruction. For autogpt, an agent is drafted from it when there are no goals.
    QString task;
    AgentProfile agent;
    /// A shell command. The goal is reached only when it exits with 0.
    QString check;
    /// Rounds of `code`, episodes of `meta`.
    int rounds = 5;
    /// What `meta` starts from.
    QStringList constraints;
    QStringList tips;
    /// Leave the files of a failed `meta` episode as they are.
    bool keepFailedEpisodes = false;
    /// A file of custom commands, beside those in the data folder.
    QString commandsFile;
    /// A file of MCP servers, beside those in the data folder.
    QString mcpFile;
    /// Prompt templates for this run alone, by name, in place of the user's and the shipped ones.
    QMap<QString, QString> templates;
    /// Share no notes and no prompt library with other runs, as in a trial.
    bool isolated = false;
    /// Give the agent the project's AGENTS.md.
    bool projectInstructions = true;
    /// In a small window too.
    bool listAllCommands = false;

    QString baseUrl = "https://api.openai.com/v1";
    /// The name of a Profile; empty to recognise one from the URL.
    QString profile;
    /// The origin of the server that the user named beside OPENAI_API_KEY, which may therefore get that key.
    /// It must never be taken from a file that someone else wrote.
    QString keyServer;
    QString model;
    /// For summaries and sub-agents, on the same server. Empty for the run's model.
    QString cheapModel;
    /// Other models of the same server, by the purpose of the call.
    QMap<QString, QString> purposeModels;
    Api api = Api::Auto;
    std::optional<double> temperature;
    /// For the run's own model. Nothing to leave it to the server.
    std::optional<Effort> effort;
    /// 0 for the server's figure, or else the model table's.
    int contextWindow = 0;
    /// Overrides the model table's price.
    std::optional<Price> price;
    /// The most tokens of history in a prompt; 0 for 200,000.
    int historyCap = 0;
    /// On the same server. Empty to recall by words alone.
    QString embeddingModel;
    /// A GGUF file that the engine serves itself, in place of the server and models above.
    QString localModel;

    /// Empty for a new folder in ~/Reins.
    QString workspace;
    Lineage lineage;
    /// Files of the workspace whose secrets the model may see.
    QStringList revealed;
    ApprovalRules approval;
    SandboxPolicy sandbox;
    WebOptions web;
    /// Read the agent's line for the user aloud.
    bool speak = false;
    bool holdPrompts = false;
    QList<Breakpoint> breakpoints;
    /// Oldest first, since one may build on another.
    QList<LastingEdit> lastingEdits;
    int maxSteps = usualMaxSteps;
    /// The steps count from the user's latest message. Otherwise they are for the whole run, however often it
    /// is resumed.
    bool messagesRenewSteps = true;
    /// Dollars, as the user has set them; 0 if they have set none.
    double budget = 0;
    /// The user has lifted the usual budget too.
    bool unlimitedBudget = false;
    /// They are handed over when the run starts or resumes, and are not stored with its options.
    QList<Attachment> attachments;
    Program program;
    /// Over 1, forks of the run do the work, one after another, until one passes the check.
    int attempts = 1;
    /// They run outside the sandbox, so the forks of a bisection have none.
    bool startsMcpServers = true;

    [[nodiscard]] bool isProgram() const { return strategy == recordedProgram; }
    /// The dollars at which the run pauses; 0 for never.
    [[nodiscard]] double budgetLimit() const { return budget > 0 || unlimitedBudget ? budget : usualBudget; }
    /// As the user's choice, so 0 means no limit.
    void setBudget(double dollars)
    {
        budget = dollars;
        unlimitedBudget = dollars <= 0;
    }

    /// Without the hosts that are denied.
    [[nodiscard]] SandboxPolicy sandboxInForce() const;
    /// The agent's name, or else the start of the task.
    [[nodiscard]] QString title() const;
    /// Runs that give the same name share their notes.
    [[nodiscard]] QString notesOwner(const QString &run) const { return isolated ? run : title(); }
    /// The last step that may run, if the user last spoke after so many.
    [[nodiscard]] qint64 lastStep(int stepsBeforeMessage) const
    {
        return qint64{maxSteps} + (messagesRenewSteps ? stepsBeforeMessage : 0);
    }
    /// The task, the goals and the agent's constraints as one text, for a strategy that has no name and role.
    [[nodiscard]] QString goal() const;
    [[nodiscard]] QString modelFor(const QString &purpose, ModelTier tier = ModelTier::Main) const;
    /// Every model that modelFor() may give, the run's own first.
    [[nodiscard]] QStringList chatModels() const;
    [[nodiscard]] Endpoint endpoint(const QString &key) const
    {
        return {baseUrl, key, profile, {localModel, contextWindow}};
    }

    bool operator==(const RunOptions &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    static RunOptions fromJson(const QJsonObject &json);
};

/// OAuth 1.0a keys for posting on X.
struct PostingKeys
{
    QString consumerKey;
    QString consumerSecret;
    QString accessToken;
    QString accessTokenSecret;
};

/// Keys for one run. They are never stored with it.
struct Secrets
{
    QString modelKey;
    QString braveKey;
    QString serpApiKey;
    PostingKeys x;
};

} // namespace reins
