#include "doctor/Checks.h"

#include "chat/Profile.h"
#include "config/Keychain.h"
#include "engine/Engine.h"
#include "llm/ModelTable.h"
#include "local/Install.h"
#include "local/ModelFile.h"
#include "prompts/TemplateFolder.h"
#include "sandbox/Sandbox.h"
#include "util/Tr.h"
#include "web/Search.h"

namespace reins::doctor {

using enum Finding::State;

QString Finding::stateText() const
{
    return state == Ok ? Tr::tr("OK") : state == Warning ? Tr::tr("Warning") : Tr::tr("Problem");
}

static Task<Finding> checkDataFolder(Setup setup)
{
    const QString folder = setup.engine->dataFolder();
    if (const Result<ModelTable> table = ModelTable::load(folder); !table)
        co_return Finding{Problem, table.error()};
    if (const Result<> templates = TemplateFolder(folder).check(); !templates)
        co_return Finding{Problem, templates.error()};
    const Result<QList<RunSummary>> runs = co_await setup.engine->runs();
    if (!runs)
        co_return Finding{Problem, runs.error()};
    co_return Finding{Ok, Tr::tr("%1 opens. Runs in it: %2.").arg(folder, QString::number(runs->size()))};
}

static Task<Finding> checkLocalModel(Setup setup)
{
    const Endpoint endpoint = setup.options.endpoint({});
    const Result<ModelInfo> model = local::describeModel(endpoint.local);
    if (!model)
        co_return Finding{Problem, model.error()};
    const Result<> answered = co_await setup.engine->testConnection(endpoint, model->name);
    if (!answered)
        co_return Finding{Problem, answered.error()};
    co_return Finding{Ok, Tr::tr("%1 loads and answers, with a window of %2 tokens.")
                              .arg(model->name, QString::number(model->contextWindow))};
}

static Finding judgeWindow(const QString &answers, int window)
{
    constexpr int smallestUseful = 4096;
    if (window <= 0)
        return {Ok, answers};
    const QString text = Tr::tr("%1 Its window is %2 tokens.").arg(answers, QString::number(window));
    if (window >= smallestUseful)
        return {Ok, text};
    return {Warning, Tr::tr("%1 That leaves an agent little room: give it %2 or more on the server.")
                         .arg(text, QString::number(smallestUseful))};
}

static Task<Finding> checkModelServer(Setup setup)
{
    const Endpoint endpoint = setup.options.endpoint(setup.secrets.modelKey);
    QString model = setup.options.model;
    if (model.isEmpty()) {
        const ModelTable table = ModelTable::load(setup.engine->dataFolder()).value_or(ModelTable());
        const Result<QStringList> models = co_await setup.engine->listModels(endpoint);
        if (!models || setup.stop.stop_requested())
            co_return Finding{Problem, models ? QString() : models.error()};
        if (models->isEmpty()) {
            co_return Finding{Problem, Tr::tr("%1 lists no chat models. Load one there, or name one.")
                                           .arg(serverOrigin(endpoint.baseUrl))};
        }
        model = table.suggest(*models);
    }
    const Result<> answered = co_await setup.engine->testConnection(endpoint, model);
    if (!answered || setup.stop.stop_requested())
        co_return Finding{Problem, answered ? QString() : answered.error()};
    const ServerFacts facts = co_await setup.engine->probeServer(endpoint);
    co_return judgeWindow(Tr::tr("%1 answers at %2.").arg(model, serverOrigin(endpoint.baseUrl)),
                          facts.of(model).contextWindow);
}

static Task<Finding> checkModel(Setup setup)
{
    const RunOptions &options = setup.options;
    if (!options.localModel.isEmpty())
        co_return co_await checkLocalModel(setup);
    if (options.baseUrl == RunOptions().baseUrl && setup.secrets.modelKey.isEmpty()) {
        co_return Finding{Problem, Tr::tr("No model is set up. Choose one under New Agent in the window, set "
                                          "OPENAI_API_KEY, or give --base-url URL or --local-model FILE.")};
    }
    co_return co_await checkModelServer(setup);
}

static Task<Finding> checkLlamaServer(Setup setup)
{
    const Result<QString> program = local::findLlamaServer(setup.engine->dataFolder());
    if (program)
        co_return Finding{Ok, Tr::tr("Local models run in %1.").arg(*program)};
    co_return Finding{setup.options.localModel.isEmpty() ? Warning : Problem, program.error()};
}

static Task<Finding> checkSandbox(Setup setup)
{
    if (!setup.options.sandbox.enabled) {
        co_return Finding{Warning, Tr::tr("It is turned off, so code can reach all that you can. Leave out "
                                          "--no-sandbox to turn it on.")};
    }
    const Result<> started = co_await inWorker(Sandbox::probe);
    co_return started ? Finding{Ok, Tr::tr("bubblewrap starts.")} : Finding{Problem, started.error()};
}

static Finding examinePython(const QString &chosen, const std::stop_token &stop)
{
    const Result<Python> python = Python::find(chosen);
    if (!python)
        return {Problem, python.error()};
    const QString script = "import importlib.util, sys\n"
                           "print(sys.version.split()[0], bool(importlib.util.find_spec('ensurepip')))";
    const Result<ProcessResult> ran = runProcess({.command = {python->program, "-I", "-c", script},
                                                  .environment = QProcessEnvironment::systemEnvironment(),
                                                  .timeout = std::chrono::seconds(20),
                                                  .outputBytes = 400},
                                                 stop);
    const QStringList said = ran ? ran->output.simplified().split(' ') : QStringList();
    if (!ran || !ran->succeeded() || said.size() != 2) {
        return {Problem, Tr::tr("%1 does not run as Python 3. Install python3, or choose another "
                                "interpreter. %2")
                             .arg(python->program, ran ? ran->errors.simplified() : ran.error())
                             .trimmed()};
    }
    const QString found = Tr::tr("Python %1 is at %2.").arg(said.first(), python->program);
    if (said.last() == "True")
        return {Ok, found};
    return {Warning, Tr::tr("%1 It cannot make a virtual environment, so agents cannot install packages. "
                            "Run \"sudo apt install python3-venv\".")
                         .arg(found)};
}

static Task<Finding> checkPython(Setup setup)
{
    const auto examine = [chosen = setup.options.sandbox.python, stop = setup.stop] {
        return examinePython(chosen, stop);
    };
    co_return co_await inWorker(examine);
}

static Task<Finding> checkKeyStore(Setup /*setup*/)
{
    const Result<> answers = co_await checkKeychain();
    if (answers)
        co_return Finding{Ok, Tr::tr("Keys that you type are kept in the system keychain.")};
    co_return Finding{
        Warning, Tr::tr("%1 Until then, a key that you type lasts until you quit.").arg(answers.error())};
}

static Task<Finding> checkSearch(Setup setup)
{
    const SearchOutcome outcome =
        co_await searchWeb("weather", setup.options.web, setup.options.approval, setup.secrets, setup.stop);
    const QString remedy = Tr::tr("Check the network, or choose another provider: on the wizard's Run page, "
                                  "or with --searxng URL, BRAVE_API_KEY or SERPAPI_API_KEY.");
    const QString first =
        outcome.fallbackCause.isEmpty() ? QString() : QString("DuckDuckGo: " + outcome.fallbackCause + ' ');
    if (!outcome.findings)
        co_return Finding{Problem, first + outcome.provider + ": " + outcome.findings.error() + ' ' + remedy};
    if (!first.isEmpty())
        co_return Finding{Warning, first + Tr::tr("Only %1 is searched. %2").arg(outcome.provider, remedy)};
    if (outcome.findings->hits.isEmpty())
        co_return Finding{Warning,
                          Tr::tr("%1 finds nothing for a common word. %2").arg(outcome.provider, remedy)};
    co_return Finding{Ok, Tr::tr("%1 answers.").arg(outcome.provider)};
}

QList<Check> checks()
{
    return {{"data", Tr::tr("Data folder"), checkDataFolder},
            {"sandbox", Tr::tr("Sandbox"), checkSandbox},
            {"python", Tr::tr("Python"), checkPython},
            {"llama-server", "llama-server", checkLlamaServer},
            {"keychain", Tr::tr("Keychain"), checkKeyStore},
            {"search", Tr::tr("Search"), checkSearch},
            {"model", Tr::tr("Model"), checkModel}};
}

} // namespace reins::doctor
