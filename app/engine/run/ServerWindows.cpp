#include "engine/run/ServerWindows.h"

#include "chat/Profile.h"
#include "engine/Engine.h"
#include "util/Tr.h"

#include <QHostAddress>
#include <QTimer>

namespace reins {

static bool isOnThisComputer(const Endpoint &endpoint)
{
    const QString host = QUrl(serverOrigin(endpoint.baseUrl)).host();
    return host == "localhost" || QHostAddress(host).isLoopback();
}

ServerWindows::ServerWindows(RunContext &run, ModelGate &modelGate)
    : m_run(run)
    , m_modelGate(modelGate)
{
}

Task<> ServerWindows::update()
{
    RunPlan &plan = m_run.plan;
    if (m_run.log.record().recording.restsOnPrompts()) {
        m_presentTraits = std::exchange(plan.serverTraits, m_run.log.record().serverTraits);
        co_return;
    }
    plan.serverTraits = std::exchange(m_presentTraits, {}).value_or(plan.serverTraits);
    if (std::exchange(m_worthAsking, false) && (wantsTraits() || !wantedModels().isEmpty())) {
        Endpoint endpoint = m_run.options().endpoint(plan.secrets.modelKey);
        if (plan.localModel)
            endpoint = co_await m_modelGate.reachServer(EffectKey("window"));
        const bool tells = !profileOf(endpoint).window.path.isEmpty();
        m_answer = m_run.engine.probeServer(endpoint);
        co_await waitBriefly(*m_answer, std::chrono::milliseconds(tells ? 3000 : 300));
    }
    if (m_answer && m_answer->isFinished()) {
        takeTraits(m_answer->result());
        take(m_answer->result());
        m_answer.reset();
    }
}

bool ServerWindows::wantsTraits() const
{
    if (m_run.plan.localModel)
        return m_run.plan.strategy.sendsTools;
    const Endpoint endpoint = m_run.options().endpoint({});
    const Profile &profile = profileOf(endpoint);
    return !profile.toolSupport.isEmpty() || !profile.window.pricing.isEmpty()
           || (profile.name.isEmpty() && isOnThisComputer(endpoint));
}

void ServerWindows::takeTraits(const ServerFacts &facts)
{
    ServerTraits &traits = m_run.plan.serverTraits;
    traits.servesSmallModels = traits.servesSmallModels || profileNamed(facts.profile).servesSmallModels;
    traits.dropsTools = traits.dropsTools || facts.dropsTools;
    if (!facts.profile.isEmpty())
        m_run.plan.serverFacts = facts;
}

QStringList ServerWindows::wantedModels() const
{
    const RunOptions &options = m_run.options();
    return m_run.plan.localModel ? QStringList()
                                 : options.chatModels().mid(options.contextWindow > 0 ? 1 : 0);
}

Task<> ServerWindows::waitBriefly(QFuture<ServerFacts> answer, std::chrono::milliseconds timeout) const
{
    Completion<bool> over;
    const auto end = [&over] { over.complete(true); };
    QObject owner;
    onReady(answer, &owner, [end](const ServerFacts & /*facts*/) { end(); });
    QTimer::singleShot(timeout, &owner, end);
    const std::stop_callback onStop(m_run.control.stopToken(), end);
    co_await over.future();
}

void ServerWindows::take(const ServerFacts &facts)
{
    const RunOptions &options = m_run.options();
    const QString server = serverOrigin(options.baseUrl);
    // A server that is down for a moment, or has unloaded a model, still has the windows that it told before.
    QMap<QString, int> windows =
        m_run.log.record().windowServer == server ? m_run.plan.serverWindows : QMap<QString, int>();
    QStringList told;
    for (const QString &model : wantedModels()) {
        if (const int tokens = facts.of(model).contextWindow; tokens > 0) {
            windows[model] = tokens;
            told.append(
                Tr::tr("The server gives %1 a window of %2 tokens.").arg(model, QString::number(tokens)));
        } else if (!windows.contains(model) && profileNamed(facts.profile).window.loadedOnly) {
            m_worthAsking = true;
        }
    }
    const bool changed = std::exchange(m_run.plan.serverWindows, windows) != windows;
    const ModelInfo model = m_run.plan.modelInfo(options.model);
    const bool isNewGuess = model.windowIsGuessed && !m_worthAsking
                            && m_run.log.record().windowServer != server
                            && profileOf(options.endpoint({})).isHosted();
    if (!changed && !isNewGuess)
        return;
    const int window = model.contextWindow;
    if (told.isEmpty())
        told.append(Tr::tr("This server did not report its context window, so Reins assumes %1 tokens. If "
                           "you know better, set the window.")
                        .arg(window));
    else if (const QString setting = profileNamed(facts.profile).windowSetting;
             window < defaultContextWindow && !setting.isEmpty())
        told.append(Tr::tr("That leaves an agent little room. Raise %1 on the server.").arg(setting));
    m_run.append(Note{Note::Kind::Windows, told.join(' '), WindowsNote{server, windows, window}},
                 EffectKey("window"));
}

} // namespace reins
