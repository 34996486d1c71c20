#include "ui/speech/Speaker.h"

#include "core/RunOptions.h"
#include "ui/speech/Voice.h"

#include <QCoreApplication>
#include <QPluginLoader>

namespace reins {

Speaker::~Speaker()
{
    close();
}

void Speaker::take(const Event &event)
{
    if (event.type == EventType::Run) {
        const bool speak = RunOptions::fromJson(event.data["options"].toObject()).speak;
        if (m_byOptions.value(event.run, speak) != speak)
            m_switched.remove(event.run);
        m_byOptions.insert(event.run, speak);
        if (isOn(event.run, speak))
            open(event.run);
    } else if (event.type == EventType::Note && event.data["kind"] == "thoughts") {
        const QString line = event.data["speak"].toString().trimmed();
        if (!line.isEmpty() && isOn(event.run, m_byOptions.value(event.run)) && open(event.run))
            m_voice->say(line);
    }
}

void Speaker::setOn(const QString &run, bool on)
{
    m_switched.insert(run, on);
    if (on)
        open(run);
    else if (run == m_lastRun)
        close();
}

bool Speaker::open(const QString &run)
{
    m_lastRun = run;
    if (m_voice)
        return true;
    QPluginLoader loader(QCoreApplication::applicationDirPath() + "/../lib/reins/reins-speech");
    auto *voice = qobject_cast<Voice *>(loader.instance());
    if (!voice) {
        fail(tr("Speech is off, because its plug-in could not be loaded. It needs Qt TextToSpeech. %1")
                 .arg(loader.errorString()));
        return false;
    }
    const auto begin = [this](const QString &line) { emit began(line); };
    const auto broken = [this](const QString &cause) {
        // Queued, since closing the voice destroys this callback.
        QMetaObject::invokeMethod(
            this, [this, cause] { fail(tr("Speech is off, because it could not be played. %1").arg(cause)); },
            Qt::QueuedConnection);
    };
    if (!voice->open({begin, broken})) {
        fail(tr("Speech is off, because no engine with a voice was found. Install one, such as "
                "qt6-speech-flite-plugin, and check that there is a sound output."));
        return false;
    }
    m_voice = voice;
    return true;
}

void Speaker::close()
{
    if (Voice *voice = std::exchange(m_voice, nullptr))
        voice->close();
}

void Speaker::fail(const QString &problem)
{
    close();
    m_switched.insert(m_lastRun, false);
    emit failed(problem);
}

} // namespace reins
