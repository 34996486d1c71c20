#include "engine/run/RunPlan.h"

#include "chat/Profile.h"
#include "commands/McpCommands.h"
#include "commands/custom/CustomCommands.h"
#include "engine/gates/Approval.h"
#include "engine/program/ProgramPlan.h"
#include "engine/run/RunBasis.h"
#include "llm/ApiChoice.h"
#include "llm/ServerAddress.h"
#include "local/Install.h"
#include "local/ModelFile.h"
#include "sandbox/HostRule.h"
#include "sandbox/Sandbox.h"
#include "util/Tr.h"

#include <QDir>

namespace reins {

/// A local model serves every call. The server's settings are dropped, so that nothing can go there.
static Result<> planLocalModel(RunPlan &plan, const QString &dataFolder)
{
    RunOptions &options = plan.options;
    if (options.localModel.isEmpty())
        return {};
    options.localModel = QFileInfo(options.localModel).absoluteFilePath();
    const Result<ModelInfo> model = local::describeModel(options.endpoint({}).local);
    if (!model)
        return failure(model.error());
    if (const Result<QString> server = local::findLlamaServer(dataFolder); !server)
        return failure(server.error());
    plan.localModel = *model;
    options.model = model->name;
    options.api = Api::Auto;
    options.price.reset();
    options.purposeModels.clear();
    for (QString *setting : {&options.baseUrl, &options.profile, &options.keyServer, &options.cheapModel,
                             &options.embeddingModel, &plan.secrets.modelKey})
        setting->clear();
    return {};
}

static Result<> checkPlan(const RunPlan &plan)
{
    const RunOptions &options = plan.options;
    if (options.task.trimmed().isEmpty() && options.agent.goals.isEmpty())
        return failure(Tr::tr("The agent has nothing to do. Give it a task, or at least one goal."));
    if (options.model.trimmed().isEmpty())
        return failure(Tr::tr("No model is chosen. Name one that the server offers."));
    if (options.attempts > 1 && options.check.trimmed().isEmpty())
        return failure(Tr::tr("Several attempts need a check, which says when one has passed."));
    // This comes before the journal has the URL, which may hold a password.
    const auto address = ServerAddress::resolve(options.endpoint(plan.secrets.modelKey), {});
    if (!address && !plan.localModel)
        return failure(address.error());
    for (const QString &host : options.sandbox.hosts) {
        if (const Result<HostRule> rule = HostRule::parse(host); !rule)
            return failure(rule.error());
    }
    QStringList models = options.chatModels() << options.embeddingModel;
    models.removeAll(QString());
    for (const QString &model : std::as_const(models)) {
        if (options.budget > 0 && !plan.modelInfo(model).price
            && profileOf(options.endpoint({})).window.pricing.isEmpty()) {
            return failure(
                Tr::tr("The price of %1 is unknown, so a budget in dollars cannot be kept. Set a price "
                       "(--price IN,OUT, or in the model table), or remove the budget.")
                    .arg(model));
        }
    }
    return {};
}

static Result<> resolveRevealed(RunPlan &plan)
{
    for (QString &file : plan.options.revealed) {
        const Result<QString> path = plan.workspace.resolve(file, LastLink::Keep);
        if (!path || QFileInfo(plan.workspace.absolute(*path)).isDir())
            return failure(Tr::tr("%1 cannot be revealed. Name a file of the workspace.").arg(file));
        file = *path;
    }
    plan.options.revealed.removeDuplicates();
    return {};
}

Result<> RunPlan::settleServer(const QString &dataFolder)
{
    const Result<> planned = planLocalModel(*this, dataFolder);
    return planned ? checkPlan(*this) : planned;
}

Result<RunPlan> RunPlan::make(RunOptions options, const Secrets &secrets, const QString &dataFolder)
{
    if (options.isProgram())
        return planProgram(std::move(options), secrets, dataFolder, ProgramPlace::Sandbox);
    const Result<RunBasis> basis = RunBasis::load(options.strategy, dataFolder);
    if (!basis)
        return failure(basis.error());
    const Prompts prompts(basis->templateFolder, options.templates);
    RunPlan plan{.options = std::move(options),
                 .secrets = secrets,
                 .strategy = basis->strategy,
                 .models = basis->models,
                 .prompts = prompts};
    plan.attachments = std::exchange(plan.options.attachments, {});
    if (const Result<> settled = plan.settleServer(dataFolder); !settled)
        return failure(settled.error());

    plan.serverTraits.servesSmallModels =
        plan.localModel || profileOf(plan.options.endpoint({})).servesSmallModels;

    const bool ownFolder = plan.options.workspace.isEmpty();
    const Result<Workspace> workspace = Workspace::open(
        ownFolder ? Workspace::makeFolderFor(plan.options.title()) : plan.options.workspace, dataFolder);
    if (!workspace)
        return failure(workspace.error());
    plan.workspace = *workspace;
    plan.options.workspace = workspace->root();
    for (QString *file : {&plan.options.commandsFile, &plan.options.mcpFile}) {
        if (!file->isEmpty())
            *file = realPath(*file, QDir::currentPath()).value_or(*file);
    }
    CommandSetup setup{.workspace = *workspace,
                       .options = plan.options,
                       .dataFolder = dataFolder,
                       .secrets = secrets,
                       .plansAhead = plan.strategy.plansAhead};
    Result<mcp::Servers> servers = plan.options.startsMcpServers ? mcpServersFor(setup) : mcp::Servers();
    plan.mcpServers = servers.value_or(mcp::Servers());
    // What runs outside the sandbox would take the parent's path at its word.
    plan.workspace.setLineage(plan.options.lineage, !plan.options.lineage.ancestors.isEmpty()
                                                        && plan.options.sandbox.enabled
                                                        && plan.mcpServers.isEmpty() && Sandbox::probe());
    setup.workspace = plan.workspace;
    setup.sandbox = plan.sandbox =
        std::make_shared<Sandbox>(plan.workspace, plan.options.sandboxInForce(), dataFolder);
    if (const Result<> resolved = resolveRevealed(plan); !resolved)
        servers = failure(resolved.error());
    const Result<QList<Command>> commands = servers ? makeAllCommands(setup) : failure(servers.error());
    plan.commands = commands.value_or(QList<Command>());
    for (Command &command : plan.commands) {
        if (command.offer == Offer::ToModel && plan.strategy.offers != nullptr
            && !plan.strategy.offers(command.spec))
            command.offer = Offer::ToCommands;
    }

    const Result<ApprovalRules> rules =
        commands ? resolveRules(plan.options.approval, plan.specs()) : failure(commands.error());
    if (!rules) {
        if (ownFolder)
            QDir().rmdir(workspace->root());
        return failure(rules.error());
    }
    plan.options.approval = *rules;
    return plan;
}

Result<> RunPlan::denySwitchedOff(const QString &dataFolder)
{
    const Result<CommandChoices> choices = CommandChoices::load(dataFolder);
    if (!choices)
        return failure(choices.error());
    for (const Command &command : std::as_const(commands)) {
        if (choices->isOff(command.spec.name))
            options.approval.deny.append(command.spec.name);
    }
    options.approval.deny.removeDuplicates();
    return {};
}

ModelInfo RunPlan::modelInfo(const QString &model) const
{
    const auto lookUp = [&] { return models.find(model, options.endpoint({})); };
    ModelInfo info =
        localModel ? *localModel : latestEntry.get({model, options.baseUrl, options.profile}, lookUp);
    info.server = serverTraits;
    if (localModel)
        return info;
    ModelFacts told = serverFacts.of(model);
    const bool isMain = model == options.model;
    told.contextWindow =
        isMain && options.contextWindow > 0 ? options.contextWindow : serverWindows.value(model);
    info.hasOwnPrice = isMain && options.price;
    if (info.hasOwnPrice)
        told.price = options.price;
    info.take(told);
    return info;
}

ChatRequest RunPlan::addressed(ChatRequest request) const
{
    Endpoint endpoint = options.endpoint({});
    if (endpoint.profile.isEmpty())
        endpoint.profile = localModel ? QString("llama.cpp") : serverFacts.profile;
    request.effort = request.model == options.model ? options.effort : std::nullopt;
    request = addressedTo(endpoint, options.api, request);
    request.dialect.pictures = countPictures(request.messages) == 0 || modelInfo(request.model).takesPictures;
    return request;
}

ChatRequest RunPlan::forOtherModel(ChatRequest request, const QString &model) const
{
    request.model = model;
    // A program reads only the API that it has spoken.
    if (program)
        return request;
    request = addressed(request);
    if (const int most = modelInfo(model).maxOutput; most > 0)
        request.maxTokens = std::min(request.maxTokens, most);
    for (Message &message : request.messages)
        message = message.withoutProviderFields();
    return request;
}

QList<CommandSpec> RunPlan::specs() const
{
    QList<CommandSpec> specs;
    for (const Command &command : commands) {
        specs.append(command.spec);
        specs.last().changesWorkspace = command.touches != Touches::Nothing;
        specs.last().commandClass = command.commandClass;
    }
    return specs;
}

} // namespace reins
