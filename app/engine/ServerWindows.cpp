#include "engine/ServerWindows.h"

#include "core/Profile.h"
#include "core/Tr.h"
#include "engine/Engine.h"

#include <QTimer>

namespace reins {

ServerWindows::ServerWindows(RunContext &run)
    : m_run(run)
{
}

Task<> ServerWindows::update()
{
    const Recording &recording = m_run.log.record().recording;
    if (m_run.plan.localModel || recording.repliedAfter(0) || recording.reviewedAfter(0))
        co_return;
    if (std::exchange(m_worthAsking, false) && !wantedModels().isEmpty()) {
        const Endpoint endpoint = m_run.options().endpoint(m_run.plan.secrets.modelKey);
        const bool tells = !profileOf(endpoint).window.path.isEmpty();
        m_answer = m_run.engine.probeServer(endpoint);
        co_await waitBriefly(*m_answer, std::chrono::milliseconds(tells ? 3000 : 300));
    }
    if (m_answer && m_answer->isFinished()) {
        take(m_answer->result());
        m_answer.reset();
    }
}

QStringList ServerWindows::wantedModels() const
{
    const RunOptions &options = m_run.options();
    return options.chatModels().mid(options.contextWindow > 0 ? 1 : 0);
}

Task<> ServerWindows::waitBriefly(QFuture<ServerFacts> answer, std::chrono::milliseconds patience) const
{
    Completion<bool> over;
    const auto end = [&over] { over.complete(true); };
    QObject owner;
    onReady(answer, &owner, [end](const ServerFacts & /*facts*/) { end(); });
    QTimer::singleShot(patience, &owner, end);
    const std::stop_callback onStop(m_run.control.stopToken(), end);
    co_await over.future();
}

void ServerWindows::take(const ServerFacts &facts)
{
    const RunOptions &options = m_run.options();
    const QString server = serverOrigin(options.baseUrl);
    // A server that is down for a moment, or has unloaded a model, still has the windows that it told before.
    QJsonObject windows =
        m_run.log.record().windowServer == server ? m_run.plan.serverWindows : QJsonObject();
    QStringList told;
    for (const QString &model : wantedModels()) {
        if (const int tokens = facts.windowOf(model); tokens > 0) {
            windows[model] = tokens;
            told.append(
                Tr::tr("The server gives %1 a window of %2 tokens.").arg(model, QString::number(tokens)));
        } else if (!windows.contains(model) && profileNamed(facts.profile).window.loadedOnly) {
            m_worthAsking = true;
        }
    }
    if (windows == m_run.plan.serverWindows)
        return;
    m_run.plan.serverWindows = windows;
    const int window = m_run.plan.modelInfo(options.model).contextWindow;
    if (told.isEmpty())
        told.append(
            Tr::tr("This server has not told its window, so it is taken to be %1 tokens.").arg(window));
    m_run.append(EventType::Note, "window",
                 {{"kind", "window"},
                  {"text", told.join(' ')},
                  {"server", server},
                  {"windows", windows},
                  {"context_window", window}});
}

} // namespace reins
