#include "speech/Speaker.h"

#include "options/RunOptions.h"
#include "speech/Voice.h"

#include <QCoreApplication>
#include <QPluginLoader>

namespace reins {

Speaker::~Speaker()
{
    if (!m_worker)
        return;
    post([this] {
        closeVoice();
        m_thread.quit();
    });
    m_thread.wait();
}

void Speaker::take(const Event &event)
{
    if (const auto *start = event.as<RunEvent>()) {
        const bool speak = start->options->speak;
        if (m_byOptions.value(event.run, speak) != speak)
            m_switched.remove(event.run);
        m_byOptions.insert(event.run, speak);
        if (isOn(event.run, speak))
            say(event.run, {});
    } else if (const Note *note = event.asNote(Note::Kind::Thoughts)) {
        const QString line = note->detailsAs<Thoughts>().speak.trimmed();
        if (!line.isEmpty() && isOn(event.run, m_byOptions.value(event.run)))
            say(event.run, line);
    }
}

void Speaker::setOn(const QString &run, bool on)
{
    m_switched.insert(run, on);
    if (on)
        say(run, {});
    else if (run == m_lastRun)
        post([this] { closeVoice(); });
}

Task<> Speaker::finish(std::stop_token stop)
{
    const QDeadlineTimer deadline(std::chrono::seconds(30));
    while (m_worker && !stop.stop_requested() && !deadline.hasExpired()) {
        const auto speaking = std::make_shared<Completion<bool>>();
        post([this, speaking] { speaking->complete(m_voice && m_voice->isSpeaking()); });
        if (!co_await speaking->future())
            break;
        co_await sleepFor(std::chrono::milliseconds(100), stop);
    }
}

void Speaker::say(const QString &run, const QString &line)
{
    m_lastRun = run;
    post([this, line] {
        if (openVoice() && !line.isEmpty())
            m_voice->say(line);
    });
}

void Speaker::post(const std::function<void()> &work)
{
    if (!m_worker) {
        m_worker = new QObject;
        m_worker->moveToThread(&m_thread);
        connect(&m_thread, &QThread::finished, m_worker, &QObject::deleteLater);
        m_thread.start();
    }
    QMetaObject::invokeMethod(m_worker, work);
}

bool Speaker::openVoice()
{
    if (m_voice)
        return true;
    QPluginLoader loader(QCoreApplication::applicationDirPath() + "/../lib/reins/plugins/reins-speech");
    auto *voice = qobject_cast<Voice *>(loader.instance());
    if (!voice) {
        fail(tr("Speech is off, because its plug-in could not be loaded. It needs Qt TextToSpeech. %1")
                 .arg(loader.errorString()));
        return false;
    }
    const auto begin = [this](const QString &line) {
        QMetaObject::invokeMethod(this, [this, line] { emit began(line); });
    };
    const auto broken = [this](const QString &cause) {
        fail(tr("Speech is off, because it could not be played. %1").arg(cause));
    };
    if (!voice->open({begin, broken})) {
        fail(tr("Speech is off, because no engine with a voice was found. Install qt6-speech-speechd-plugin "
                "and speech-dispatcher-espeak-ng."));
        return false;
    }
    m_voice = voice;
    return true;
}

void Speaker::closeVoice()
{
    if (Voice *voice = std::exchange(m_voice, nullptr))
        voice->close();
}

void Speaker::fail(const QString &problem)
{
    QMetaObject::invokeMethod(this, [this, problem] {
        setOn(m_lastRun, false);
        emit failed(problem);
    });
}

} // namespace reins
