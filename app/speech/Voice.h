#pragma once

#include <QtPlugin>

#include <functional>

namespace reins {

/// What the speech plug-in offers. Qt TextToSpeech and its audio libraries are loaded only with it.
class Voice
{
public:
    struct Listener
    {
        std::function<void(const QString &line)> began;
        /// Takes the engine's own words, which may be empty.
        std::function<void(const QString &cause)> failed;
    };

    Voice() = default;
    virtual ~Voice() = default;
    Q_DISABLE_COPY_MOVE(Voice)

    /// False when no engine has a voice.
    virtual bool open(const Listener &listener) = 0;
    /// Falls silent, and lets go of the engine and the listener.
    virtual void close() = 0;
    /// Waits for the line under way. Only the newest line waits, so speech never falls behind the run.
    virtual void say(const QString &line) = 0;
    [[nodiscard]] virtual bool isSpeaking() const = 0;
};

} // namespace reins

Q_DECLARE_INTERFACE(reins::Voice, "reins.Voice/1")
