#include "speech/Voice.h"

#include <QTextToSpeech>

#include <algorithm>
#include <memory>
#include <utility>

namespace reins {

class QtVoice : public QObject, public Voice
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "reins.Voice/1")
    Q_INTERFACES(reins::Voice)

public:
    bool open(const Listener &listener) override
    {
        for (const QString &engine : engines()) {
            auto speech = std::make_unique<QTextToSpeech>(engine);
            if (speech->state() == QTextToSpeech::Error || speech->availableLocales().isEmpty())
                continue;
            m_speech = std::move(speech);
            m_listener = listener;
            connect(
                m_speech.get(), &QTextToSpeech::stateChanged, m_speech.get(),
                [this](QTextToSpeech::State state) { follow(state); }, Qt::QueuedConnection);
            return true;
        }
        return false;
    }

    void close() override
    {
        m_speech.reset();
        m_listener = {};
        m_next.clear();
        m_busy = false;
    }

    void say(const QString &line) override
    {
        m_next = line;
        if (!m_busy)
            sayNext();
    }

    [[nodiscard]] bool isSpeaking() const override { return m_busy; }

private:
    static QStringList engines()
    {
        QStringList engines = QTextToSpeech::availableEngines();
        const QString chosen = qEnvironmentVariable("REINS_SPEECH_ENGINE");
        // Qt's engine for tests makes no sound.
        engines.removeIf([&chosen](const QString &engine) {
            return chosen.isEmpty() ? engine == "mock" : engine != chosen;
        });
        // With Flite, Qt 6.4 can break off a line with a streaming error.
        std::ranges::partition(engines, [](const QString &engine) { return engine != "flite"; });
        return engines;
    }

    void follow(QTextToSpeech::State state)
    {
        if (state == QTextToSpeech::Error)
            m_listener.failed(m_speech->errorString());
        else if (state == QTextToSpeech::Ready)
            sayNext();
    }

    void sayNext()
    {
        m_busy = !m_next.isEmpty();
        if (!m_busy)
            return;
        m_listener.began(m_next);
        m_speech->say(std::exchange(m_next, {}));
    }

    std::unique_ptr<QTextToSpeech> m_speech;
    Listener m_listener;
    QString m_next;
    bool m_busy = false;
};

} // namespace reins

#include "QtVoice.moc"
